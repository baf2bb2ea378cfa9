import { inlinePointerLets, specializePointerParameters } from "@nanoshade/pointers";
import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { lowerBufferViews } from "./lower-buffer-views.ts";

const passes = [inlinePointerLets, specializePointerParameters, lowerBufferViews];

test("works out the word of each scalar, and lengths from sizes in bytes", () => {
  const source = `struct S { count: u32, items: array<vec2f> }
    @group(0) @binding(0) var<storage, read_write> bytes: buffer;
    fn size(p: ptr<storage, buffer, read_write>) -> u32 { return bufferLength(p); }
    fn f(i: u32) { let s = bufferArrayView<S>(&bytes, i, 40); s.items[1] = vec2f(1, 2); s.count = arrayLength(&s.items) + size(&bytes); }`;
  expect(after(passes, source)).toMatchInlineSnapshot(`
    "
    struct S {
      count: u32,
      items: array<vec2f>,
    }

    @group(0) @binding(0) var<storage, read_write> bytes: array<u32>;

    fn size() -> u32 {
      let t = arrayLength(&bytes) * 4u;
      return (t - min(0u, t)) / 1u;
    }

    fn f(i: u32) {
      bytes[((i & 4294967288u) + 8u + 8u + 0u) >> 2u] = bitcast<u32>(1.0f);
      bytes[((i & 4294967288u) + 8u + 8u + 4u) >> 2u] = bitcast<u32>(2.0f);
      let t = min(arrayLength(&bytes) * 4u, (i & 4294967288u) + 40u);
      let t_1 = (t - min((i & 4294967288u) + 8u, t)) / 8u + size();
      bytes[((i & 4294967288u) + 0u) >> 2u] = t_1;
    }
    "
  `);
});

test("changes half a word atomically", () => {
  expect(
    after(passes, "enable f16; var<workgroup> w: buffer<6>; fn f(h: f16) { *bufferView<f16>(&w, 2) = h; }"),
  ).toMatchInlineSnapshot(`
    "
    enable f16;

    var<workgroup> w: array<u32, 2>;

    fn f(h: f16) {
      atomicAnd(bitcast<ptr<workgroup, atomic<u32>>>(&w[0u]), 65535u);
      atomicOr(bitcast<ptr<workgroup, atomic<u32>>>(&w[0u]), bitcast<u32>(vec2h(h, 0.0h)) << 16u);
    }
    "
  `);
});
