import { TEXEL_FORMATS } from "@nanoshade/ir";
import { expect, test } from "vitest";
import { create } from "webgpu";
import { webGpuRequirements } from "../../passes/wgsl/src/requirements.ts";

const ACCESS = { read: "read-only", write: "write-only", read_write: "read-write" };
const OFFERS = [[], ["bgra8unorm-storage"], ["texture-formats-tier1"], ["texture-formats-tier2"]];

async function allows(device, storageTexture) {
  device.pushErrorScope("validation");
  let isKnown = true;
  try {
    device.createBindGroupLayout({ entries: [{ binding: 0, visibility: 4, storageTexture }] });
  } catch (error) {
    // This is how WebGPU refuses a format that belongs to a feature which is off.
    if (!(error instanceof TypeError)) throw error;
    isKnown = false;
  }
  return !(await device.popErrorScope()) && isKnown;
}

test("each storage texture is said to need the least feature with which Dawn takes it", async () => {
  const gpu = create(["backend=null"]);
  const devices = [];
  for (const requiredFeatures of OFFERS)
    devices.push(await (await gpu.requestAdapter()).requestDevice({ requiredFeatures }));
  let compared = 0;
  for (const format of TEXEL_FORMATS) {
    for (const [mode, access] of Object.entries(ACCESS)) {
      const verdicts = [];
      for (const device of devices) verdicts.push(await allows(device, { format, access }));
      if (!verdicts.includes(true)) continue;
      const { features } = webGpuRequirements(`@group(0) @binding(0) var t: texture_storage_2d<${format}, ${mode}>;
        @compute @workgroup_size(1) fn main() { _ = textureDimensions(t); }`);
      expect(features, `${format}, ${mode}`).toEqual(OFFERS[verdicts.indexOf(true)]);
      compared++;
    }
  }
  for (const device of devices) device.destroy();
  expect(compared).toBeGreaterThan(2 * TEXEL_FORMATS.length);
  // The instance must outlive its devices.
  expect(gpu.wgslLanguageFeatures.has("texture_formats_tier1")).toBe(true);
});
