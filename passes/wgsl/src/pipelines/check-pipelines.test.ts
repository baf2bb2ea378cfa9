import { check, compile } from "nanoshade";
import * as small from "nanoshade/wgsl";
import { expect, test } from "vitest";
import { PIPELINE_CASES } from "../../../../test/support/pipeline-cases.ts";

const limits = "default";
const messages = (...args) =>
  check(...args)
    .map(({ message }) => message)
    .join("\n");

test.each(PIPELINE_CASES)("%s", (message, within, past) => {
  expect(check(within, { limits })).toEqual([]);
  expect(check(past)).toEqual([]);
  expect(check(past, { limits })).toContainEqual(
    expect.objectContaining({
      severity: "error",
      message: expect.stringContaining(message),
      line: expect.toSatisfy((line) => line > 0),
    }),
  );
  expect(small.check(past, { limits })).toEqual(check(past, { limits }));
});

const WIDE = "override n = 512; @compute @workgroup_size(n) fn wide() {} @compute @workgroup_size(1) fn narrow() {}";

test("a device's own limits count, as do constants and the choice of entry point", () => {
  const device = Object.create({
    maxComputeWorkgroupSizeX: 1024,
    maxComputeInvocationsPerWorkgroup: 1024,
    maxBufferSize: 1,
  });
  expect(check(WIDE, { limits: device })).toEqual([]);
  expect(check(WIDE, { limits, constants: { n: 64 } })).toEqual([]);
  expect(check(WIDE, { limits, entryPoint: "narrow" })).toEqual([]);
  expect(messages(WIDE, { limits, entryPoint: "wide" })).toContain("512 invocations");
  expect(messages(WIDE, { limits, entryPoint: "wider" })).toContain("'wider'");
  expect(messages(WIDE, { limits, constants: { m: 1 } })).toContain("'m'");
  expect(messages(compile(WIDE, { to: "spirv" }).output, { limits })).toContain("512 invocations");
});

const VERTEX = `struct Out { @builtin(position) at: vec4f, @location(0) uv: vec2f }
  override a = 1; @vertex fn v() -> Out { return Out(); }`;
const fragment = (name, type) => `@fragment fn ${name}(\n@location(0) uv: ${type}) {}`;

test("stages in two modules are matched, and in one once they are chosen", () => {
  expect(check({ vertex: VERTEX, fragment: fragment("f", "vec2f") }, { constants: { a: 2 } })).toEqual([]);
  expect(check({ vertex: VERTEX, fragment: fragment("f", "f32") })).toMatchObject([
    { code: "stage-mismatch", file: "fragment", line: 2 },
  ]);
  expect(messages({ vertex: VERTEX, fragment: VERTEX })).toBe("there is no fragment entry point");
  const both = VERTEX + fragment("good", "vec2f") + fragment("bad", "f32");
  expect(check(both, { limits })).toEqual([]);
  expect(check(both, { limits, entryPoints: { vertex: "v", fragment: "good" } })).toEqual([]);
  expect(messages(both, { limits, entryPoints: { vertex: "v", fragment: "bad" } })).toContain(
    "'uv' at @location(0) is f32",
  );
});

test("a buffer that could not be bound is a warning", () => {
  const source =
    "@group(0) @binding(0) var<uniform> u: array<vec4f, 5000>; @compute @workgroup_size(1) fn f() { _ = u[0]; }";
  expect(check(source, { limits })).toMatchObject([{ severity: "warning", code: "device-limit" }]);
});

test.each([
  [() => check(WIDE, { limits: { maxBindGroup: 8 } }), "did you mean 'maxBindGroups'"],
  [() => check(WIDE, { limits: { maxBindGroups: "8" } }), "'limits.maxBindGroups' must be a number"],
  [() => check(WIDE, { limits: true }), "'limits' must be a device's limits"],
  [() => check({ vertex: VERTEX, pixel: VERTEX }), "no stage 'pixel'"],
  [() => compile(WIDE, { to: "wgsl", limits }), "compile has no option 'limits'"],
])("a mistake in the options is named: %#", (mistake, message) => {
  expect(mistake).toThrow(message);
});
