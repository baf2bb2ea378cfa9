export {
  hasBuiltin,
  type IoVariable,
  interfaceFinder,
  ioVariableBeside,
  isBetweenStages,
  isOutput,
  leavesOf,
  locationsOf,
  madePrivate,
  type StagePair,
  stagePairOf,
  surrounded,
} from "./entry-points.ts";
export { firstUse } from "./first-use.ts";
export { fixedLength } from "./fixed-length.ts";
export { mapSymbols } from "./map-symbols.ts";
export {
  MOVES_VARIABLES,
  mendLayout,
  moveGlobals,
  replaceGlobals,
  retyped,
  stored,
  withInterface,
} from "./move-globals.ts";
export { Mover } from "./mover.ts";
export { betweenBarriers, copy, countPieces, type Memory, metered, ORDINARY_MEMORY, read } from "./piecewise.ts";
export { type RetypeOptions, retype } from "./retype.ts";
export { asType, type Place, redirecting, type Storage, withParts } from "./storage.ts";
export { Transplanter } from "./transplanter.ts";
export { placeOf, walkStage } from "./walk-stage.ts";
