import { type PointerType, Trait } from "../types/type.ts";
import { incidental, inGlobals } from "./rows.ts";

const inLayouts = (trait: number, description: string, removedBy: string | undefined) =>
  incidental(inGlobals(description, removedBy, ({ symbol }) => (symbol.type as PointerType).element.traits & trait));

/** A layout that is not the one which its types have by themselves, and each way in which it can differ. */
// biome-ignore format: a table reads best with a row to a line
export const LAYOUTS = {
  "foreign-layout": inLayouts(Trait.ForeignLayout, "a buffer whose layout is not the natural one", undefined),
  "row-major-matrix": inLayouts(Trait.HasRowMajorMatrix, "a matrix that is stored by rows", "transpose-row-major-matrices"),
  "matrix-stride": inLayouts(Trait.HasMatrixStride, "a matrix with a stride of its own", "split-strided-matrices"),
  "misaligned-part": inLayouts(Trait.HasMisalignedPart, "a vector where its alignment does not allow one", "split-misaligned-vectors"),
  "array-stride": inLayouts(Trait.HasArrayStride, "an array with a stride of its own", "pad-array-elements"),
  "misplaced-member": inLayouts(Trait.HasMisplacedMember, "a structure whose members are out of order, or start late", "place-members"),
};
