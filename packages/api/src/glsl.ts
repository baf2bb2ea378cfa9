export {
  type GlslBuffer,
  type GlslCombinedSampler,
  type GlslInputResult,
  type GlslOptions,
  type GlslOutput,
  type GlslOutputOptions,
  type GlslProgram,
  type GlslSampler,
  type GlslSourceResource,
  type GlslUniform,
  type GlslUniformBlock,
  type GlslVariable,
  glsl,
  glslReader,
  type ShadertoyOptions,
  type UniformValue,
  type UniformWriter,
  uniformWriter,
} from "@nanoshade/glsl";
export type { IncludeReader } from "@nanoshade/text";
export { portGlsl as compile } from "./port-glsl.ts";
