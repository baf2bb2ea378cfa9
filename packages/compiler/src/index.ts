export { SPIRV_VERSIONS, type SpirvOptions } from "@nanoshade/emit-spirv";
export { type Renaming, renamings } from "@nanoshade/emit-wgsl";
export { type SpecializationConstant, specializationConstants } from "@nanoshade/lower";
export type { Specialization } from "@nanoshade/specialize";
export * from "./compile.ts";
export * as passes from "./passes.ts";
export * from "./pipelines.ts";
export * from "./run.ts";
export * from "./spirv-pipelines.ts";
