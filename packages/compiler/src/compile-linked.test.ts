import { expect, test } from "vitest";
import { block, forRandomPairs, pairOf, pixelOf, stage } from "../../../test/support/linking.ts";
import { bound } from "../../../test/support/spirv-fixture.ts";
import { compile } from "./compile.ts";
import { reflect } from "./index.ts";

const sampling = {
  annotations: bound("picture", 1),
  declarations: `%image = OpTypeImage %float 2D 0 0 0 1 Unknown
    %combined = OpTypeSampledImage %image
    %picture = OpVariable %_ptr_UniformConstant_combined UniformConstant
    %uv = OpConstantNull %v2float`,
  body: "%both = OpLoad %combined %picture\n%texel = OpImageSampleExplicitLod %v4float %both %uv Lod %float_0",
};

test("three stages share the bindings that are added, and each is listed once", () => {
  const parts = [sampling, block("push", "PushConstant")];
  const { bindings, renamed } = compile(
    { ...pairOf(parts, parts), compute: stage("GLCompute", ...parts) },
    { to: "wgsl" },
  );
  expect(bindings.map(({ to }) => to.binding)).toEqual([501, 999]);
  expect(renamed.map(({ from, to }) => [from, to])).toEqual(
    ["vertexMain", "fragmentMain", "computeMain"].map((to) => ["main", to]),
  );
});

test("a buffer is read-only in a render pipeline, though a compute stage writes to it", () => {
  const [reading, writing] = [block("data", "StorageBuffer"), block("data", "StorageBuffer", "write")];
  const { entryPoints } = reflect({ ...pairOf([reading], [reading]), compute: stage("GLCompute", writing) });
  expect(
    entryPoints.map(({ bindGroups }) => bindGroups[0].map(({ binding, buffer }) => [binding, buffer.type])),
  ).toEqual(["read-only-storage", "read-only-storage", "storage"].map((type) => [[0, type]]));
});

test("an entry point whose name WGSL forbids is reported under the one that it got", () => {
  const fragment = compile("@fragment fn main() {}", { to: "spirv" }).output.map((word) =>
    word === 0x6e69616d ? 0x706f6f6c : word,
  );
  const { entryPoints, renamed } = compile({ ...pairOf([], []), fragment }, { to: "wgsl", minify: true });
  expect([entryPoints, renamed]).toEqual([
    { vertex: "main", fragment: "loop_" },
    [{ kind: "entry-point", from: "loop", to: "loop_" }],
  ]);
});

test.each([false, true])("SPIR-V output, with optimize %s, keeps the names and the pixel", (optimize) => {
  expect(compile(pairOf([], []), { to: "spirv", optimize }).entryPoints).toEqual({ vertex: "main", fragment: "main" });
  forRandomPairs((pair) => {
    const only = (onlyStage) => compile(pair, { to: "spirv", optimize, onlyStage }).output;
    expect(pixelOf({ vertex: only("vertex"), fragment: only("fragment") })).toEqual(pixelOf(pair));
  });
});
