export { checkMemoryOrder } from "./check-memory-order.ts";
export { checkSamplePosition } from "./check-sample-position.ts";
export { checkSharing } from "./check-sharing.ts";
export { joinBarriers } from "./join-barriers.ts";
export { lowerBarriers } from "./lower-barriers.ts";
export { relaxExecutionModes } from "./relax-execution-modes.ts";
export { relaxFloatControls } from "./relax-float-controls.ts";
export { relaxInvariance } from "./relax-invariance.ts";
