export { eliminateLabels } from "./eliminate-labels.ts";
export { eliminatePhis } from "./eliminate-phis.ts";
export { makeReducible } from "./make-reducible.ts";
export { nestExpressions } from "./nest-expressions.ts";
export { placeLocals } from "./place-locals.ts";
export { recoverLoops } from "./recover-loops.ts";
export { structurize } from "./structurize.ts";
