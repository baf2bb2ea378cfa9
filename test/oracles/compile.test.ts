import { compile } from "nanoshade";
import { afterAll, expect, test } from "vitest";
import { findMismatch } from "../support/compute.ts";
import { parseTrap } from "../support/corpus.ts";
import { OWN_SHADERS, shadersIn } from "../support/shaders.ts";
import { openSpirvTools } from "../support/spirv-tools.ts";
import { openVulkan } from "../support/vulkan.ts";

const tools = openSpirvTools();
const vulkan = openVulkan();
afterAll(() => vulkan.close());

test.each(OWN_SHADERS)("$id is valid SPIR-V in every version, with and without debug information", ({ source }) => {
  for (const spirvVersion of ["1.3", "1.4", "1.5", "1.6"]) {
    for (const debug of [false, true])
      expect(tools.validate(compile(source, { to: "spirv", spirvVersion, debug }).output)).toBeUndefined();
  }
});

test.each(shadersIn("test/traps").map(parseTrap))("$id gives its stated output on lavapipe", (trap) => {
  const results = vulkan.run({ ...trap, words: compile(trap.source, { to: "spirv" }).output });
  expect(findMismatch(trap.buffers, results, trap.expect)).toBeUndefined();
});

function runWith(source, initial, values = {}) {
  const { output: words, overrides } = compile(source, { to: "spirv" });
  expect(tools.validate(words)).toBeUndefined();
  const specialization = Object.fromEntries(
    overrides.filter(({ name }) => name in values).map(({ name, id }) => [id, values[name]]),
  );
  const buffers = [{ group: 0, binding: 0, usage: "storage", data: new Uint8Array(Uint32Array.from(initial).buffer) }];
  return [
    ...new Uint32Array(
      vulkan.run({ words, entryPoint: "main", workgroups: [1, 1, 1], buffers, specialization })[0].buffer,
    ),
  ];
}

const OUT = "@group(0) @binding(0) var<storage, read_write> out: array<atomic<u32>>;";

test.each([
  [{}, [4, 8, 4]],
  [{ lanes: 3 }, [3, 6, 3]],
  [{ lanes: 3, slots: 10 }, [3, 10, 5]],
  [{ slots: 1 }, [4, 1, 0]],
])("specialization constants %o replace defaults, computed ones too", (values, expected) => {
  const source = `${OUT} override lanes = 4u; override slots = lanes * 2; override half = f32(slots) / 2;
    var<workgroup> scratch: array<u32, slots>;
    @compute @workgroup_size(lanes) fn main() {
      atomicAdd(&out[0], 1 + scratch[slots - 1]); atomicStore(&out[1], slots); atomicStore(&out[2], u32(half));
    }`;
  expect(runWith(source, [0, 0, 0], values)).toEqual(expected);
});

test("an index out of bounds stays inside its buffer, and a huge float saturates", () => {
  const source = `${OUT} @compute @workgroup_size(1) fn main() {
    let far = atomicLoad(&out[0]);
    atomicStore(&out[1], u32(f32(far) * 1e30));
    atomicStore(&out[-i32(far)], 7);
  }`;
  expect(runWith(source, [1_000_000, 0, 0])).toEqual([1_000_000, 4294967040, 7]);
});
