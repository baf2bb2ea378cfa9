import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { after, ported } from "../../../test/support/legalize.ts";
import { fixture } from "../../../test/support/spirv-fixture.ts";
import { bindPushConstants } from "./bind-push-constants.ts";

const plain = {
  annotations: `
      OpDecorate %S Block
      OpMemberDecorate %S 0 Offset 0`,
  declarations: `
      %S = OpTypeStruct %v4float
      %s = OpVariable %_ptr_PushConstant_S PushConstant`,
  body: `
      %all = OpLoad %S %s`,
};

const withArray = {
  annotations: `
      OpDecorate %S Block
      OpMemberDecorate %S 0 Offset 0
      OpDecorate %A ArrayStride 4`,
  declarations: `
      %A = OpTypeArray %float %uint_3
      %S = OpTypeStruct %A
      %s = OpVariable %_ptr_PushConstant_S PushConstant`,
  body: `
      %all = OpLoad %S %s`,
};

test("makes a uniform buffer, and says so", () => {
  expect(after(bindPushConstants, plain)).toMatchInlineSnapshot(`
    "
    struct S {
      member0: vec4f,
    }

    @group(0) @binding(999) var<uniform> s: S;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      _ = s;
    }
    "
  `);
  expect(compile(fixture(plain), { to: "wgsl" }).bindings).toEqual([
    { name: "s", reason: "push-constants", type: "uniform", from: undefined, to: { group: 0, binding: 999 } },
  ]);
});

test("makes a storage buffer where not every browser allows the layout in a uniform one", () => {
  expect(ported(withArray)).toContain("@binding(999) var<storage, read> s: S;");
});

test("does as the options say", () => {
  expect(ported(plain, { pushConstants: "immediate" })).toContain("\nvar<immediate> s: S;");
  expect(ported(plain, { pushConstants: "storage", pushConstantBinding: { group: 3, binding: 0 } })).toContain(
    "@group(3) @binding(0) var<storage, read> s",
  );
  expect(() => ported(withArray, { pushConstants: "immediate" })).toThrow("cannot express 's' as immediate data");
});
