export {
  hasBuiltin,
  type IoVariable,
  interfaceFinder,
  isBetweenStages,
  isOutput,
  leavesOf,
  locationsOf,
  type StagePair,
  stagePairOf,
} from "./entry-points.ts";
export { firstUse } from "./first-use.ts";
export { fixedLength } from "./fixed-length.ts";
export { tripOf } from "./loop-trip.ts";
export { mapSymbols } from "./map-symbols.ts";
export {
  MOVES_VARIABLES,
  type Move,
  mendLayout,
  moveGlobals,
  replaceGlobals,
  retyped,
  stored,
  withInterface,
} from "./move-globals.ts";
export { Mover } from "./mover.ts";
export {
  betweenBarriers,
  copyPiecewise,
  countPieces,
  type Memory,
  metered,
  ORDINARY_MEMORY,
  readPiecewise,
} from "./piecewise.ts";
export { type RetypeOptions, retype } from "./retype.ts";
export { asType, type Place, redirecting, type Storage, withParts } from "./storage.ts";
export { Transplanter } from "./transplanter.ts";
export { placeOf, walkStage } from "./walk-stage.ts";
