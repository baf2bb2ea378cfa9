import type { Language } from "@nanoshade/pipeline";
import { disassemble } from "./disassemble.ts";
import { verifyStructure } from "./verify.ts";

export const spirvLanguage: Language<Uint32Array> = {
  name: "SPIR-V",
  facts: {},
  print: disassemble,
  verify: verifyStructure,
};
