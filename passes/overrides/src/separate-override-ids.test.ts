import { compile, pipeline } from "nanoshade";
import { Sym, u32 } from "nanoshade/ir";
import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { treeOf } from "../../../test/support/listing.ts";
import { fixture } from "../../../test/support/spirv-fixture.ts";
import { separateOverrideIds } from "./separate-override-ids.ts";

test("renumbers an id that is taken or too large, and lists every override", () => {
  const shader = {
    annotations: `
      OpDecorate %x SpecId 0
      OpDecorate %y SpecId 0
      OpDecorate %z SpecId 70000`,
    body: `
      %sum = OpIAdd %uint %x %y
      %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0
      OpStore %p %sum`,
    declarations: `
      %x = OpSpecConstant %uint 1
      %y = OpSpecConstant %uint 2
      %z = OpSpecConstant %float 3`,
  };
  expect(after(separateOverrideIds, shader, { relax: true })).toContain(
    "@id(0) override x: u32 = 1u;\n@id(1) override y: u32 = 2u;\n@id(2) override z: f32 = 3.0;",
  );
  expect(compile(fixture(shader), { to: "wgsl", relax: true }).overrides).toEqual([
    { name: "x", specId: 0, id: 0, type: "u32" },
    { name: "y", specId: 0, id: 1, type: "u32" },
    { name: "z", specId: 70000, id: 2, type: "f32" },
  ]);
});

test("leaves an override without an id once every id is taken", () => {
  const symbol = new Sym("override", "x", u32);
  const overrides = Array.from({ length: 65_537 }, (_, id) => ({ symbol, name: "x", id }));
  const { output } = pipeline(separateOverrideIds).run({ ...treeOf(""), overrides });
  expect(output.overrides.slice(-2).map(({ id }) => id)).toEqual([65_535, undefined]);
});
