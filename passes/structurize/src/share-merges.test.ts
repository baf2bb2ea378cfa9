import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { lines, validWgsl } from "../../../test/support/reading.ts";

const roundTrip = (body) =>
  validWgsl(compile(`var<private> x: u32; @compute @workgroup_size(1) fn main() { ${body} }`, { to: "spirv" }).output);

test.each([
  ["else if", lines(200, (i) => `${i ? "else " : ""}if x == ${i} { x = ${3 * i}; }`)],
  ["nested if", lines(200, (i) => `if x > ${i} { x += 2;`) + "}".repeat(200)],
])("a chain of %s that is too long to nest becomes early exits, with no flag", (_, chain) => {
  const output = roundTrip(`${chain} workgroupBarrier();`);
  expect(output.match(/break;/g).length).toBeGreaterThan(190);
  expect(output).not.toMatch(/var \w+ = false/);
});

test("a short chain stays a chain", () => {
  expect(roundTrip("if x == 0 { x = 5; } else if x == 1 { x = 6; } else { x = 7; }")).toContain("} else if");
});
