export { SPIRV_VERSIONS, type SpirvOptions } from "@nanoshade/emit-spirv";
export { minify, type Renaming, renamings } from "@nanoshade/emit-wgsl";
export { type SpecializationConstant, specializationConstants } from "@nanoshade/lower";
export type { Specialization } from "@nanoshade/specialize";
export { check, compile, type SpirvResult, type WgslResult } from "./compile.ts";
export type { LinkResult } from "./compile-linked.ts";
export {
  type CheckOptions,
  type PortingOptions,
  PUSH_CONSTANT_FORMS,
  requireOptions,
  requireShader,
  type Shader,
  type Stages,
  type ToSpirv,
  type ToWgsl,
} from "./compile-options.ts";
export { type LinkOptions, linkingToSpirv, linkingToWgsl } from "./linked-pipelines.ts";
export * from "./optimize.ts";
export * as passes from "./passes.ts";
export * from "./pipelines.ts";
export { printProgram } from "./print.ts";
export { reflect } from "./reflect/reflect.ts";
export type * from "./reflect/reflection.ts";
export type { VulkanRequirements, WebGpuRequirements } from "./requirements/requirements.ts";
export * from "./run.ts";
export * from "./spirv-pipelines.ts";
export { summarize } from "./spirv-summary.ts";
