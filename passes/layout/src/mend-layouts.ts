import { pipeline } from "@nanoshade/pipeline";
import { padArrayElements } from "./pad-array-elements.ts";
import { placeMembers } from "./place-members.ts";
import { splitMisalignedVectors } from "./split-misaligned-vectors.ts";
import { splitStridedMatrices } from "./split-strided-matrices.ts";
import { transposeRowMajorMatrices } from "./transpose-row-major-matrices.ts";

/** Declares every buffer with the natural layout, over the same bytes. */
export const mendLayouts = pipeline(
  transposeRowMajorMatrices,
  splitStridedMatrices,
  splitMisalignedVectors,
  padArrayElements,
  placeMembers,
);
