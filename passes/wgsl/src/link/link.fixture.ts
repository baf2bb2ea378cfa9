import { CompileError, describePlace, pipeline, type Source } from "@nanoshade/pipeline";
import { printTree } from "../print/tree.ts";
import { typecheck } from "../typecheck/typecheck.ts";
import { gatherModules } from "./gather-modules.ts";
import type { WeslOptions } from "./options.ts";
import { shortenPaths } from "./shorten-paths.ts";

type Texts = Readonly<Record<string, string>>;

export const optionsFor = (texts: Texts, options: WeslOptions = {}): WeslOptions => ({
  include: (path) => texts[path],
  modules: (path) => texts[path],
  ...options,
});

/** The linked WGSL on one line, or the errors with their places. `texts` has modules and included files by their paths. */
export function link(root: string, texts: Texts = {}, options: WeslOptions = {}): string {
  const source: Source = [{ file: "main.wesl", text: root }];
  try {
    const { output } = pipeline(gatherModules, shortenPaths, typecheck).run(source, optionsFor(texts, options));
    return printTree(output).text.replace(/\s+/g, " ").trim();
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return error.diagnostics.map((each) => `${describePlace(each)}: ${each.message}`).join("\n");
  }
}
