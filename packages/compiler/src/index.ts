export type { Specialization } from "@nanoshade/overrides";
export {
  SPIRV_VERSIONS,
  type SpecializationConstant,
  type SpirvOptions,
  specializationConstants,
  summarize,
} from "@nanoshade/spirv";
export type {
  EntryPointInfo,
  LayoutEntry,
  OverrideInfo,
  Reflection,
  ResourceInfo,
  StageVariable,
  StructInfo,
  TypeInfo,
} from "@nanoshade/wgsl";
export { minify, type Renaming, renamings } from "@nanoshade/wgsl";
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
export type { VulkanRequirements, WebGpuRequirements } from "./requirements/requirements.ts";
export * from "./run.ts";
export * from "./spirv-pipelines.ts";
