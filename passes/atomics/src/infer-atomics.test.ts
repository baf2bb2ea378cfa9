import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { inferAtomics } from "./infer-atomics.ts";

test("changes only the member that needs it, and every access to it", () => {
  const shader = {
    declarations: `
      %S = OpTypeStruct %uint %uint
      %s = OpVariable %_ptr_Workgroup_S Workgroup`,
    body: `
      %p = OpAccessChain %_ptr_Workgroup_uint %s %uint_1
      OpStore %p %uint_0
      %old = OpAtomicIIncrement %uint %p %uint_2 %uint_0
      %all = OpLoad %S %s`,
  };
  expect(after(inferAtomics, shader)).toMatchInlineSnapshot(`
    "
    struct S {
      member0: u32,
      member1: atomic<u32>,
    }

    struct S_1 {
      member0: u32,
      member1: u32,
    }

    var<workgroup> s: S;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      atomicStore(&s.member1, 0u);
      atomicAdd(&s.member1, 1u);
      _ = S_1(s.member0, atomicLoad(&s.member1));
    }
    "
  `);
});
