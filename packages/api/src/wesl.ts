export type { IncludeReader } from "@nanoshade/text";
export { gatherModules, type ModuleReader, needsLinking, shortenPaths, type WeslOptions, wesl } from "@nanoshade/wgsl";
