import type { Language } from "@nanoshade/pipeline";
import { disassemble, spirvLanguage } from "@nanoshade/spirv-format";

/** Shows a program of any language to a person: Tree as WGSL, Graph as a listing, and SPIR-V as assembly. */
export function printProgram<Program>(language: Language<Program>, program: Program): string {
  return language.name === spirvLanguage.name ? disassemble(program as Uint32Array) : language.print(program);
}
