export { type GlslOptions, glsl } from "@nanoshade/glsl";
export type { IncludeReader } from "@nanoshade/text";
