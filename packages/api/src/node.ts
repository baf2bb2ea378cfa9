export { ShaderFiles, type ShaderFilesOptions, shadersIn } from "@nanoshade/cli";
