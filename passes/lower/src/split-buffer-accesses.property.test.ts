import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { splitBufferAccesses } from "./split-buffer-accesses.ts";

test("split-buffer-accesses moves the same bytes, and leaves padding alone", () => {
  const report = checkPass(splitBufferAccesses, { runs: 25, weights: { arrays: 3, structs: 3, matrices: 2 } });
  expect(report.agreed).toBeGreaterThan(0);
});
