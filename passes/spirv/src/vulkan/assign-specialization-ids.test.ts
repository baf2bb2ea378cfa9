import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { after } from "../../../../test/support/listing.ts";
import { assignSpecializationIds } from "./assign-specialization-ids.ts";

const source = "override gain: f32; @id(0) override taps = 4; override width = taps * 2;";

test("gives free ids, placeholders, and a way to tell whether a computed default was replaced", () => {
  expect(after(assignSpecializationIds, source)).toMatchInlineSnapshot(`
    "
    @id(1) override gain: f32 = 1.0;
    @id(0) override taps: i32 = 4;
    @id(2) override width: i32 = 0;
    @id(2) override width_witness: i32 = 1;
    override width_or_default: i32 = select(taps * 2, width, width == width_witness);
    "
  `);
});

test("tells the caller the ids", () => {
  expect(compile(source, { to: "spirv" }).overrides).toEqual([
    { name: "gain", id: 1, type: "f32", required: true },
    { name: "taps", id: 0, type: "i32", required: false },
    { name: "width", id: 2, type: "i32", required: false },
  ]);
});
