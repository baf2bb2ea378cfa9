import { expect, test } from "vitest";
import { after } from "../../../../test/support/listing.ts";
import { assignSpecializationIds } from "./assign-specialization-ids.ts";
import { initializeOnEntry } from "./initialize-on-entry.ts";

const passes = [assignSpecializationIds, initializeOnEntry];

test("computes floats and private initializers on entry, in order", () => {
  const source = `override gain = 2.0; override half = gain / 2; var<private> v = vec2(half);
    @fragment fn main() { _ = v.x + half; } @fragment fn other() {}`;
  expect(after(passes, source)).toMatchInlineSnapshot(`
    "
    @id(0) override gain: f32 = 2.0;
    @id(1) override half: f32 = 0.0;
    @id(1) override half_witness: f32 = 1.0;

    var<private> v: vec2f;
    var<private> half_or_default: f32;

    @fragment
    fn main() {
      half_or_default = select(gain / 2.0, half, half == half_witness);
      v = vec2f(half_or_default);
      _ = v.x + half_or_default;
    }

    @fragment
    fn other() {
    }
    "
  `);
});

test("refuses a size that SPIR-V cannot compute", () => {
  expect(() => after(passes, "override f = 2.0; @compute @workgroup_size(u32(f)) fn main() {}")).toThrow(
    /^1:44: .*'constants'/,
  );
});
