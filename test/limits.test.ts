import { check, compile } from "nanoshade";
import { verifyStructure } from "nanoshade/spirv";
import { describe, expect, test } from "vitest";
import { STRETCHES } from "./support/limits.ts";

const expectRefusal = (source) => {
  const [first] = check(source);
  expect(first).toMatchObject({ severity: "error", code: "limit" });
  expect(first.line).toBeGreaterThan(0);
};

describe.each(Object.entries(STRETCHES))("%s", (_, { most, source }) => {
  test("compile at the limit", () => {
    verifyStructure(compile(source(most), { to: "spirv" }).output);
    expect(check(compile(source(most), { to: "wgsl" }).output)).toEqual([]);
  });

  test("are refused, with a place, just past it and far past it", () => {
    expectRefusal(source(most + 1));
    expectRefusal(source(Math.max(20_000, 2 * most)));
  });
});

test("a source that is too long is refused", () => {
  expectRefusal(" ".repeat(64 * 2 ** 20 + 1));
});

test("a zero value is not expanded", () => {
  const source = `const zeros = array<array<u32, 60000>, 10000>();
    @group(0) @binding(0) var<storage, read_write> x: u32;
    @compute @workgroup_size(1) fn main() { x = zeros[9999][59999]; }`;
  expect(compile(source, { to: "spirv" }).output.length).toBeLessThan(200);
  expect(compile(source, { to: "wgsl" }).output.length).toBeLessThan(400);
});

test.each(["constructor", "toString", "hasOwnProperty", "valueOf", "prototype"])("'%s' is an ordinary name", (name) => {
  const source = `override ${name} = 1u; struct S { ${name}: u32 }
    @compute @workgroup_size(${name}) fn main() { let s = S(); let ${name} = s.${name}; }`;
  expect(check(source, { entryPoint: "main" })).toEqual([]);
  expect(compile(source, { to: "wgsl", constants: { [name]: 7 } }).output).toContain(`const ${name} = 7u;`);
  expect(compile(source, { to: "spirv" }).overrides).toMatchObject([{ name }]);
  expect(check(`fn f() { _ = ${name}; ${name}(); }`).map(({ code }) => code)).toEqual(["unknown-name", "unknown-name"]);
});

test("'__proto__' is refused as any name that starts with two underscores is", () => {
  expect(check("const __proto__ = 1;")).toEqual(check("const __other__ = 1;"));
  expect(check("const __proto__ = 1;")).toHaveLength(1);
});
