export { shadersIn } from "@nanoshade/cli";
export { ShaderFiles, type ShaderFilesOptions } from "@nanoshade/files";
