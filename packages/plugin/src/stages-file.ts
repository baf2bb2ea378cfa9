/** A `.stages` file names the GLSL or SPIR-V files of one pipeline, in JSON, so that one import can link them. */
import { type ByStage, eachStage } from "@nanoshade/ir";
import { messageOf, optionIs, requireOptionsIn } from "@nanoshade/pipeline";
import { type ImportOptions, importOptionRules } from "./options.ts";
import { refusal } from "./refusal.ts";

export interface StagesFile {
  readonly paths: ByStage<string>;
  readonly options?: ImportOptions;
}

export function parseStagesFile(text: string): StagesFile {
  const { text: path, fields } = optionIs;
  const entryPoints = fields({ vertex: path, fragment: path, compute: path });
  const rules = {
    vertex: path,
    fragment: path,
    compute: path,
    options: fields({ ...importOptionRules(), entryPoints }),
  };
  try {
    const json = JSON.parse(text);
    requireOptionsIn(json, rules, "a .stages file");
    const { options, ...paths }: ByStage<string> & Pick<StagesFile, "options"> = json;
    if (eachStage(paths).length > 0) return { paths, options };
  } catch (error) {
    throw refusal(error instanceof SyntaxError ? `a .stages file must be JSON: ${error.message}` : messageOf(error));
  }
  throw refusal(`a .stages file must name its files, as in { "vertex": "./a.vert", "fragment": "./a.frag" }`);
}
