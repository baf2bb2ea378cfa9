export { CompileError, formatDiagnostics } from "@nanoshade/pipeline";
export { checkWgsl as check, compileWgsl as compile, reflectWgsl as reflect, wgsl } from "@nanoshade/wgsl";
