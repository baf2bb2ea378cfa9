export { decodeText, reasonFor, UsageError } from "./reading.ts";
export { ShaderFiles, type ShaderFilesOptions } from "./shader-files.ts";
