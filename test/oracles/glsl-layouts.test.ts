/** A block must read the bytes that it does in glslang's SPIR-V. */
import { compile, run } from "nanoshade";
import { glsl } from "nanoshade/glsl";
import { expect, test } from "vitest";
import { compileGlsl } from "../support/glslang.ts";

const READS = `f, v.z, g, t[1].p.y, t[1].m[2].y, t[1].q, float(on.y), s.q, r[1].z, w[2], pairs[1][2].x, late, aligned.y,
  copy.m[1].x, last[2].z`;

const shader = (declaration) => `#version 450
  #extension GL_EXT_scalar_block_layout : require
  layout(local_size_x = 1) in;
  struct T { vec3 p; mat3x2 m; float q; };
  ${declaration} In {
    float f; vec3 v; float g; T t[2]; bvec2 on; T s; layout(row_major) mat2x3 r; float w[3]; vec2 pairs[2][3];
    layout(offset = 600) float late; layout(align = 64) vec2 aligned; vec3 last[3];
  };
  layout(std430, binding = 1) buffer Out { float seen[15]; };
  void main() { T copy = t[1]; seen = float[](${READS}); }`;

function seenBy(program) {
  const seen = new Float32Array(15);
  const counting = Float32Array.from({ length: 256 }, (_, i) => i);
  run(program, { bindings: [counting, seen].map((data, binding) => ({ group: 0, binding, data })) });
  return [...seen];
}

test.each([
  "layout(std140, binding = 0) uniform",
  "layout(std140, row_major, binding = 0) uniform",
  "layout(std430, binding = 0) buffer",
  "layout(std430, row_major, binding = 0) buffer",
  "layout(scalar, binding = 0) buffer",
])("%s", (declaration) => {
  const compute = shader(declaration);
  const expected = seenBy(compileGlsl(compute, "comp"));
  expect(new Set(expected).size).toBeGreaterThan(12);
  for (const to of ["wgsl", "spirv"]) expect(seenBy(compile({ compute }, { from: glsl, to }).output)).toEqual(expected);
});
