import { compile, run } from "nanoshade";
import { expect, test } from "vitest";
import { drafted, lostBy, store } from "../../../test/support/guarantees.ts";
import { after } from "../../../test/support/legalize.ts";
import { fixture } from "../../../test/support/spirv-fixture.ts";
import { mergeOverrideIds } from "./merge-override-ids.ts";

const sharing = (second) => ({
  ...drafted((draft) => {
    store(draft, 0, "x");
    store(draft, 1, draft.compute("OpBitcast %uint %y"));
  }),
  annotations: "OpDecorate %x SpecId 4\nOpDecorate %y SpecId 4",
  declarations: `%x = OpSpecConstant %uint 1065353216\n%y = OpSpecConstant ${second}`,
});

test("one id is one override, whose bits the other constants take", () => {
  expect(after(mergeOverrideIds, sharing("%float 1"))).toContain(
    "@id(4) override x: u32 = 1065353216u;\noverride y: f32 = bitcast<f32>(x);",
  );
  const { output, overrides } = compile(fixture(sharing("%float 1")), { to: "wgsl" });
  expect(overrides).toEqual([{ name: "x", specId: 4, id: 4, type: "u32" }]);
  const constants = { 4: 0x40000000 };
  for (const shader of [
    output,
    fixture(sharing("%float 1")),
    compile(fixture(sharing("%float 1")), { to: "wgsl", constants }).output,
  ]) {
    const data = new Uint32Array(2);
    run(shader, { bindings: [{ group: 0, binding: 0, data }], constants: /const x/.test(shader) ? {} : constants });
    expect([...data]).toEqual([0x40000000, 0x40000000]);
  }
});

test("it cannot have two defaults", () => {
  expect(lostBy(sharing("%uint 3"))).toEqual(["specialization"]);
});
