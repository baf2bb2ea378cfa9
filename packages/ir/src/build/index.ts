export * from "../graph/loops.ts";
export * from "../graph/reorder.ts";
export type { AccessChain } from "./access.ts";
export type { CodeBuilder, LocalOptions, TextureFunction, TextureOperands } from "./code-builder.ts";
export type { ConstantValue } from "./constants.ts";
export type { FunctionBuilder, SwitchCase } from "./function-builder.ts";
export type { GotoBuilder } from "./goto-builder.ts";
export { BuildError } from "./misuse.ts";
export * from "./module-builder.ts";
