export * from "./interface.ts";
export * from "./interpret.ts";
export * from "./job.ts";
export * from "./layout.ts";
export { RUN_LIMITS } from "./limits.ts";
export { describeSlot, sameSlot } from "./machine/bind.ts";
export * from "./outcome.ts";
export type * from "./probe.ts";
export { CHANNELS, levelExtent, TEXEL_ARRAYS } from "./textures/image.ts";
