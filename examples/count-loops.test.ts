import { pipeline, run, wgslToSpirv, wgslToTree, wgslToWgsl } from "nanoshade";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import countLoops, { COUNTERS, countedLoops } from "./count-loops.ts";

const NESTED = `
  @compute @workgroup_size(2) fn main() {
    for (var i = 0; i < 3; i++) {
      for (var j = 0; j < i; j++) {}
    }
  }`;

test.each([wgslToWgsl, wgslToSpirv])("counts each trip, and the test that ends the loop", (standard) => {
  const { output, recorded } = standard.insertAfter("substitute-overrides", countLoops).run(NESTED, { verify: true });
  const data = new Uint32Array(recorded(countedLoops).length);
  run(output, { bindings: [{ ...COUNTERS, data }] });
  // The inner loop comes first, since a rule sees a node after its operands.
  expect([...data]).toEqual([2 * (1 + 2 + 3), 2 * 4]);
});

test("refuses a shader that uses the counters' binding", () => {
  const source = `@group(3) @binding(99) var<uniform> taken: u32; ${NESTED}`;
  expect(() => pipeline(wgslToTree, countLoops).run(source)).toThrow(
    "1:37: 'taken' is at @group(3) @binding(99), where 'loop_counts' is to go",
  );
});

test("changes nothing else that a shader does", () => {
  checkPass(countLoops, { runs: 60, weights: { loops: 3 } });
});
