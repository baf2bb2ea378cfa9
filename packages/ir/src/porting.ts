export { isMistypedBuiltin, takesManyLocations } from "./facts/spirv-only.ts";
export * from "./guarantees.ts";
export * from "./ledgers.ts";
export * from "./pitfalls.ts";
export { MemberNames } from "./print/names.ts";
export * from "./refusal.ts";
export * from "./types/layout.ts";
