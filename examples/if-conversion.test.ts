import { pipeline, wgslToTree } from "nanoshade";
import { printGraph } from "nanoshade/ir";
import { hoistLocals, linearize, lowerShortCircuit } from "nanoshade/passes";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import ifConversion from "./if-conversion.ts";
import { withBug } from "./with-bug.ts";

test("converts the branch on which invocations disagree, and keeps the one on which they agree", () => {
  const source = `
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
    @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
      var x = i;
      if i < 4 { x *= 3; }
      if group.x < 4 { x *= 5; }
      out[i] = x;
    }`;
  const { output } = pipeline(wgslToTree, lowerShortCircuit, hoistLocals, linearize, ifConversion).run(source);
  expect(printGraph(output).match(/select\(i|branch|phi/g)).toEqual(["select(i", "branch", "phi"]);
});

test("keeps what a shader does", () => {
  checkPass(ifConversion, { effort: 0.03, weights: { branches: 3 } });
});

test("the default check catches a select that is the wrong way round", async () => {
  const wrong = await withBug("if-conversion.ts", "no, yes, condition", "yes, no, condition");
  expect(() => checkPass(wrong.default, { shrinks: 0 })).toThrow("pass 'convert-ifs' changes what a program does");
});
