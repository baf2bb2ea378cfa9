export {
  type GlslBuffer,
  type GlslInputResult,
  type GlslOptions,
  type GlslProgram,
  type GlslSampler,
  type GlslUniform,
  type GlslVariable,
  glsl,
  type ShadertoyOptions,
  type UniformValue,
  type UniformWriter,
  uniformWriter,
} from "@nanoshade/glsl";
export type { IncludeReader } from "@nanoshade/text";
export { portGlsl as compile } from "./port-glsl.ts";
