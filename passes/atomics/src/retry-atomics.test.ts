import { expect, test } from "vitest";
import { after, ported } from "../../../test/support/legalize.ts";
import { retryAtomics } from "./retry-atomics.ts";

test("makes a compare-exchange strong", () => {
  const shader = {
    body: `
      %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0
      %old = OpAtomicCompareExchange %uint %p %uint_1 %uint_0 %uint_0 %uint_7 %uint_3`,
  };
  expect(ported(shader)).toMatchInlineSnapshot(`
    "
    struct Words {
      member0: array<atomic<u32>>,
    }

    @group(0) @binding(0) var<storage, read_write> buffer: Words;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      var exchange = atomicCompareExchangeWeak(&buffer.member0[0u], 3u, 7u);
      while !exchange.exchanged & (exchange.old_value == 3u) {
        exchange = atomicCompareExchangeWeak(&buffer.member0[0u], 3u, 7u);
      }
      _ = exchange.old_value;
    }
    "
  `);
});

test("takes a signed maximum of unsigned memory", () => {
  const shader = {
    body: `
      %p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0
      %old = OpAtomicSMax %uint %p %uint_1 %uint_0 %uint_7`,
  };
  expect(after(retryAtomics, shader)).toMatchInlineSnapshot(`
    "
    struct Words {
      member0: array<u32>,
    }

    @group(0) @binding(0) var<storage, read_write> buffer: Words;

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      var old = atomicLoad(bitcast<ptr<storage, atomic<u32>, read_write>>(&buffer.member0[0u]));
      loop {
        let exchange = atomicCompareExchangeWeak(bitcast<ptr<storage, atomic<u32>, read_write>>(&buffer.member0[0u]), old, u32(max(i32(old), 7)));
        if !exchange.exchanged {
        } else {
          break;
        }
        old = exchange.old_value;
      }
      _ = u32(i32(old));
    }
    "
  `);
});
