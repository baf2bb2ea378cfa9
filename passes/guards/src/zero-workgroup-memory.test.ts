import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { zeroWorkgroupMemory } from "./zero-workgroup-memory.ts";

test("shares the work among invocations, and clears only what is used", () => {
  const source = `var<workgroup> tile: array<array<f32, 8>, 4>;
    var<workgroup> count: atomic<u32>;
    var<workgroup> unused: u32;
    @compute @workgroup_size(4, 2) fn main() { tile[0][0] = f32(atomicLoad(&count)); }`;
  expect(after(zeroWorkgroupMemory, source)).toMatchInlineSnapshot(`
    "
    var<workgroup> tile: array<array<f32, 8>, 4>;
    var<workgroup> count: atomic<u32>;
    var<workgroup> unused: u32;

    @compute @workgroup_size(4, 2)
    fn main(@builtin(local_invocation_index) local_invocation_index: u32) {
      var i = local_invocation_index;
      for (; i < 32u; i += 8u) {
        tile[i / 8u][i % 8u] = 0.0;
      }
      if local_invocation_index == 0u {
        atomicStore(&count, 0u);
      }
      workgroupBarrier();
      tile[0][0] = f32(atomicLoad(&count));
    }
    "
  `);
});
