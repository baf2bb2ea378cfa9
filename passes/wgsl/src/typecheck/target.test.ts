import { check } from "nanoshade";
import { expect, test } from "vitest";
import { messages } from "../../../../test/support/listing.ts";
import { LANGUAGE_FEATURES } from "../grammar/target.ts";

const compute = (parameter, body = "") =>
  `enable subgroups; @compute @workgroup_size(1) fn main(${parameter}) { ${body} }`;

const USES = {
  readonly_and_readwrite_storage_textures: [
    "alias T = texture_storage_2d<r32uint, read>;",
    "fn f() { textureBarrier(); }",
  ],
  packed_4x8_integer_dot_product: ["const x = dot4U8Packed(1, 2);"],
  unrestricted_pointer_parameters: [
    "fn f(p: ptr<workgroup, u32>) {}",
    "fn g(p: ptr<function, u32>) {} fn f() { var a = array(1u); let p = &a[0]; g(p); }",
  ],
  pointer_composite_access: ["fn f(p: ptr<function, vec2u>) { p.x = 1; }"],
  uniform_buffer_standard_layout: [
    "@group(0) @binding(0) var<uniform> u: array<f32, 2>;",
    "struct A { x: f32 } struct B { a: A, y: f32 } @group(0) @binding(0) var<uniform> u: B;",
  ],
  subgroup_id: [compute("@builtin(num_subgroups) n: u32")],
  subgroup_uniformity: [compute("@builtin(subgroup_id) n: u32", "if n == 0 { _ = subgroupAdd(1); }")],
  texture_and_sampler_let: ["fn f(s: sampler) { let t = s; }"],
  texture_formats_tier1: ["alias T = texture_storage_2d<r8unorm, write>;"],
  linear_indexing: [compute("@builtin(workgroup_index) n: u32")],
  immediate_address_space: ["var<immediate> x: u32;"],
  fragment_depth: ["@fragment fn main() -> @builtin(frag_depth, less) f32 { return 0; }"],
  buffer_view: ["var<workgroup> b: buffer<16>;"],
  swizzle_assignment: ["fn f() { var v: vec3f; v.xy = vec2f(); }"],
};

test.each(LANGUAGE_FEATURES)("a target without %s rejects its uses, and nothing else does", (feature) => {
  const target = { languageFeatures: new Set(LANGUAGE_FEATURES.filter((other) => other !== feature)) };
  for (const source of [...USES[feature], `requires ${feature};`]) {
    expect(check(source)).toEqual([]);
    expect(check(source, { target })).toMatchObject([{ severity: "error" }]);
  }
  const others = Object.entries(USES).flatMap(([name, sources]) =>
    name === feature || name.startsWith("subgroup") ? [] : sources,
  );
  expect(others.flatMap((source) => check(source, { target }))).toEqual([]);
});

test("extensions can be given as a device lists them", () => {
  const target = { extensions: new Set(["shader-f16", "clip-distances", "timestamp-query"]) };
  expect(messages("enable f16, clip_distances;", { target })).toEqual([]);
  expect(messages("enable f16, subgroups;", { target })).toEqual(["1:13 the target lacks 'subgroups'"]);
});
