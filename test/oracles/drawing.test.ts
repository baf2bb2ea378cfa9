import { compile } from "nanoshade";
import { afterAll, describe, expect, it } from "vitest";
import { Dawn } from "../support/dawn.ts";
import { bytesOf, CLEAR_COLOR, CLEAR_DEPTH, type Drawn } from "../support/driver-job.ts";
import { compileGlsl } from "../support/glslang.ts";
import { portedResources, portedStage } from "../support/ported-job.ts";
import { openVulkan, type SpirvDraw, type SpirvStage } from "../support/vulkan.ts";

const vulkan = openVulkan();
const dawn = await Dawn.open("lavapipe");
afterAll(() => {
  vulkan.close();
  dawn.close();
});

const stage = (kind: "vert" | "frag", source: string): SpirvStage => ({
  words: compileGlsl(`#version 450\n${source}`, kind),
  entryPoint: "main",
});
const vertex = stage(
  "vert",
  "void main() { gl_Position = vec4(gl_VertexIndex % 2 * 4 - 1, gl_VertexIndex / 2 * 4 - 1, 0.25, 1); }",
);

function drawPorted(job: SpirvDraw): Promise<Drawn> {
  const results = [job.vertex, job.fragment].map(({ words }) => compile(words, { to: "wgsl", flipY: true }));
  const stages = { vertex: portedStage(job.vertex, results[0]), fragment: portedStage(job.fragment, results[1]) };
  return dawn.draw({ ...job, ...stages, ...portedResources(job, results) });
}

describe.each([
  ["Vulkan", async (job: SpirvDraw) => vulkan.draw(job)],
  ["Dawn", drawPorted],
])("a draw on %s", (_, draw) => {
  it("gives the colour and the depth, from a texture, push constants and a specialization constant", async () => {
    const fragment = stage(
      "frag",
      `layout(binding = 0) uniform sampler2D picture;
      layout(push_constant) uniform Push { float pushed; };
      layout(constant_id = 3) const float set = 0;
      layout(location = 0) out vec4 color;
      void main() {
        color = vec4(texture(picture, gl_FragCoord.xy / 2).x, gl_FragCoord.y, pushed, set);
        if (gl_FragCoord.x > 1) discard;
      }`,
    );
    const slot = { group: 0, binding: 0 };
    const levels = [Float32Array.from({ length: 16 }, (_, index) => index + 1)];
    const { color, depth } = await draw({
      vertex,
      fragment: { ...fragment, specialization: { 3: 7 } },
      side: 2,
      buffers: [],
      textures: [{ ...slot, usage: "sampled", format: "rgba32float", view: "2d", size: [2, 2, 1], levels }],
      samplers: [{ ...slot, sampler: {} }],
      pushConstants: bytesOf(Float32Array.of(6)),
    });
    expect([...color]).toEqual([1, 0.5, 6, 7, ...CLEAR_COLOR, 9, 1.5, 6, 7, ...CLEAR_COLOR]);
    expect([...depth]).toEqual([0.25, CLEAR_DEPTH, 0.25, CLEAR_DEPTH]);
  });

  it("runs once for each sample, and writes a buffer and an image", async () => {
    const fragment = stage(
      "frag",
      `layout(binding = 0) buffer Seen { uint seen[4]; };
      layout(binding = 1, r32ui) writeonly uniform uimage2D image;
      layout(location = 0) out vec4 color;
      void main() {
        seen[gl_SampleID] = gl_SampleID + 1;
        imageStore(image, ivec2(gl_SampleID % 2, gl_SampleID / 2), uvec4(gl_SampleID + 5));
        color = vec4(gl_SampleID);
      }`,
    );
    const { color, buffers, textures } = await draw({
      vertex,
      fragment,
      side: 1,
      samples: 4,
      buffers: [{ group: 0, binding: 0, usage: "storage", data: new Uint8Array(16) }],
      textures: [
        {
          group: 0,
          binding: 1,
          usage: "storage",
          format: "r32uint",
          view: "2d",
          size: [2, 2, 1],
          levels: [new Uint32Array(16)],
        },
      ],
    });
    expect([...color]).toEqual([1.5, 1.5, 1.5, 1.5]);
    expect([...buffers, ...textures].flatMap(({ buffer }) => [...new Uint32Array(buffer)])).toEqual([
      1, 2, 3, 4, 5, 6, 7, 8,
    ]);
  });
});
