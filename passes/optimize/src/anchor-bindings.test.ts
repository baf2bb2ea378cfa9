import { linearize } from "nanoshade/passes";
import { expect, test } from "vitest";
import { after } from "../../../test/support/listing.ts";
import { anchorBindings, removeSpareAnchors } from "./anchor-bindings.ts";
import { nameValues } from "./name-values.ts";
import { propagateConstants } from "./propagate-constants.ts";

test("leaves an anchor only for a binding that lost its last use", () => {
  const source = `
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @group(0) @binding(1) var image: texture_2d<u32>;
    @group(0) @binding(2) var never: sampler;
    @fragment fn main() { data[0] = 1; if false { data[1] = textureDimensions(image).x; } }`;
  expect(
    after([anchorBindings, linearize, nameValues, propagateConstants, removeSpareAnchors], source),
  ).toMatchInlineSnapshot(`
    "
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @group(0) @binding(1) var image: texture_2d<u32>;
    @group(0) @binding(2) var never: sampler;

    @fragment
    fn main() {
    block0:
      _ = image
      data[0] = 1u
      jump block1
    block1:
      return
    }
    "
  `);
});
