import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { narrowVertexBuffers } from "./narrow-vertex-buffers.ts";

test("makes a buffer that is only read read-only", () => {
  const shader = {
    stage: "Vertex",
    body: `
      %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0
      %x = OpLoad %uint %p`,
  };
  expect(after(narrowVertexBuffers, shader)).toMatchInlineSnapshot(`
    "
    struct Words {
      member0: array<u32>,
    }

    @group(0) @binding(0) var<storage, read> buffer: Words;

    @vertex
    fn main() {
      _ = buffer.member0[0u];
    }
    "
  `);
});
