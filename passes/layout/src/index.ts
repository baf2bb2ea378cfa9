export { lowerBufferViews } from "./lower-buffer-views.ts";
export { mendLayouts } from "./mend-layouts.ts";
export { padArrayElements } from "./pad-array-elements.ts";
export { placeMembers } from "./place-members.ts";
export { splitBufferAccesses } from "./split-buffer-accesses.ts";
export { splitMisalignedVectors } from "./split-misaligned-vectors.ts";
export { splitStridedMatrices } from "./split-strided-matrices.ts";
export { transposeRowMajorMatrices } from "./transpose-row-major-matrices.ts";
