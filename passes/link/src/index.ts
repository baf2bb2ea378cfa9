export { keepOnlyStage } from "./keep-only-stage.ts";
export { mergeStages } from "./merge-stages.ts";
export { nameEntryPoints } from "./name-entry-points.ts";
export { shareDeclarations } from "./share-declarations.ts";
