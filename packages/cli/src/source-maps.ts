/** What `--source-map` needs. It is loaded only for that flag. */

import { dirname, relative, sep } from "node:path";
import type { SourceMap } from "@nanoshade/routes";
import type { Output } from "./files.ts";

export { withSourceMap } from "@nanoshade/routes";

/** The map that goes beside an output. Its sources are named from there. */
export function mapBeside(output: string, map: SourceMap): Output {
  const sources = map.sources.map((file) => relative(dirname(output), file).replaceAll(sep, "/"));
  return { path: `${output}.map`, data: `${JSON.stringify({ ...map, sources })}\n` };
}
