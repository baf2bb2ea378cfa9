import { changingInterface, definePass, laidOutMatrix, type MatrixType, matrixOf, Trait } from "@nanoshade/ir";
import type { Storage } from "@nanoshade/transform";
import { MOVES_VARIABLES, mendLayout } from "@nanoshade/transform";

function transposed({ scalar, count, element: column }: MatrixType): Storage {
  const type = laidOutMatrix(matrixOf(scalar, column.count, count), column.stride, false);
  return {
    type,
    read: (pointer, b) => b.op("transpose", b.load(pointer)),
    write: (pointer, value, b) => b.store(pointer, b.op("transpose", value)),
    // A column is in no one place: it is a component of each row.
    part: (pointer, toColumn) => ({
      pointer,
      storage: { type, part: (rows, toRow) => ({ pointer: toColumn.of(toRow.of(rows)) }) },
    }),
  };
}

/**
 * The natural layout stores every matrix by columns. The bytes of one that is stored by rows are those of its
 * transpose.
 *
 * Before: `struct S { m: @row_major mat2x3f } … x = s.m; y = s.m[1][2];`
 * After:  `struct S { m: mat3x2f } … x = transpose(s.m); y = s.m[2][1];`
 */
export const transposeRowMajorMatrices = changingInterface(
  ["bindings"],
  definePass({
    name: "transpose-row-major-matrices",
    summary: "Declares each matrix that is stored by rows as its transpose",
    requires: MOVES_VARIABLES.requires,
    removes: ["row-major-matrix"],
    introduces: [...MOVES_VARIABLES.introduces, "matrix-stride"],
    run: mendLayout(Trait.HasRowMajorMatrix, (type) => (type.kind === "matrix" ? transposed(type) : undefined)),
  }),
);
