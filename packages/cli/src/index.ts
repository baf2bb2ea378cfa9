export { shadersIn } from "./experiment/folders.ts";
export { ShaderFiles, type ShaderFilesOptions } from "./shader-files.ts";
