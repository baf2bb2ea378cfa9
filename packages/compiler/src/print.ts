import { type Flat, flatLanguage } from "@nanoshade/flatten";
import { type Graph, graphLanguage, stagesLanguage, type Tree, treeLanguage, treeStagesLanguage } from "@nanoshade/ir";
import type { Language } from "@nanoshade/pipeline";
import { disassemble, spirvLanguage } from "@nanoshade/spirv-format";
import { printExtendedTree, printFlat, printGraph } from "@nanoshade/wgsl";

const treeAsWgsl = (tree: Tree): string => printExtendedTree(tree).text;

/** Shows a program of any language to a person: Tree as WGSL, Graph as a listing, and SPIR-V as assembly. */
export function printProgram<Program>(language: Language<Program>, program: Program): string {
  // A language may come from another copy of this package, or be one of ours under a new name.
  const is = (ours: Language<unknown>): boolean => language.name === ours.name || language.print === ours.print;
  if (is(spirvLanguage)) return disassemble(program as Uint32Array);
  if (is(treeStagesLanguage)) return stagesLanguage({ ...treeLanguage, print: treeAsWgsl }).print(program as object);
  if ([treeLanguage, graphLanguage, flatLanguage].some(is)) {
    const module = program as Tree | Graph | Flat;
    if (module.language === "tree") return treeAsWgsl(module);
    return module.language === "graph" ? printGraph(module) : printFlat(module);
  }
  return language.print(program);
}
