import { changingInterface, definePass, laidOutArray, Trait } from "@nanoshade/ir";
import { asType, MOVES_VARIABLES, mendLayout } from "@nanoshade/transform";

/**
 * In the natural layout a matrix's type decides how far apart its columns are, while std140 puts them 16 bytes apart
 * whatever their size. Such a matrix is kept as an array of columns, whose stride a later pass deals with.
 *
 * Before: `struct S { m: @stride(16) mat2x2f } … x = s.m;`
 * After:  `struct S { m: @stride(16) array<vec2f, 2> } … x = mat2x2f(s.m[0], s.m[1]);`
 */
export const splitStridedMatrices = changingInterface(
  ["bindings"],
  definePass({
    name: "split-strided-matrices",
    summary: "Keeps each matrix that has a stride of its own as an array of columns",
    requires: [...MOVES_VARIABLES.requires, "row-major-matrix"],
    removes: ["matrix-stride"],
    introduces: [...MOVES_VARIABLES.introduces, "array-stride", "misaligned-part"],
    run: mendLayout(Trait.HasMatrixStride, (type) =>
      type.kind === "matrix" ? asType(laidOutArray(type.element, type.count, type.stride)) : undefined,
    ),
  }),
);
