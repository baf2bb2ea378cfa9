import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "rolldown";
import { formatTable } from "../../support/command.ts";
import { REPOSITORY_ROOT } from "../../support/oracles.ts";
import type { Tally } from "../benchmark.ts";

async function bundleOf(name: string): Promise<string> {
  const code = `export { ${name} } from ${JSON.stringify(join(REPOSITORY_ROOT, "dist/index.js"))};`;
  const only = (result: string) => (id: string) => (id === "entry" ? result : undefined);
  const { output } = await build({
    input: "entry",
    platform: "browser",
    plugins: [{ name: "entry", resolveId: only("entry"), load: only(code) }],
    write: false,
    output: { minify: true, comments: false },
  });
  return output[0].code;
}

export const bundleSize: Tally = {
  name: "bundle",
  title: "A minified browser bundle that imports one name from the built package",
  async count() {
    const kilobytes = ({ length }: Uint8Array): string => (length / 1000).toFixed(1);
    const rows = [];
    for (const name of ["compile", "check", "reflect", "run", "wgslToSpirv", "wgslToWgsl"]) {
      const bytes = Buffer.from(await bundleOf(name));
      rows.push([name, kilobytes(bytes), kilobytes(gzipSync(bytes))]);
    }
    return formatTable([["import", "KB", "gzipped, KB"], ...rows]);
  },
};
