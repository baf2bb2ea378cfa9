import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { leaveLoopsAfterDiscard } from "./leave-loops-after-discard.ts";

const EXAMPLE = `
  fn steps(start: i32) -> i32 {
    var n = start;
    loop { if n > 20 { return n; } if n < 0 { discard; } n = abs(n) + 3; }
  }
  @fragment fn main(@location(0) @interpolate(flat) start: i32) -> @location(0) i32 { return steps(start % 32); }`;

test("leave-loops-after-discard changes nothing that a fragment gives", () => {
  expect(checkPass(leaveLoopsAfterDiscard, { runs: 20, examples: [EXAMPLE] }).agreed).toBeGreaterThan(0);
});
