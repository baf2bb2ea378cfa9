export { spirv } from "@nanoshade/spirv";
export {
  type AssembleOptions,
  assemble,
  type DisassembleOptions,
  disassemble,
  spirvLanguage,
  verifyStructure,
} from "@nanoshade/spirv-format";
