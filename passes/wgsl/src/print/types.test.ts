import { f32, laidOutMatrix, matrixOf } from "@nanoshade/ir";
import { expect, test } from "vitest";
import { generatorOf } from "./types.ts";

// Spellings are remembered by shape, so one that told of a layout would reach later compilations.
test.each([false, true])("a matrix is spelled without its layout (row-major: %s)", (isRowMajor) => {
  expect(generatorOf(laidOutMatrix(matrixOf(f32, 3, 4), 32, isRowMajor))).toBe("mat3x4");
});
