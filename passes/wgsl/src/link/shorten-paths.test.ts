import { check } from "nanoshade";
import { expect, test } from "vitest";
import { wesl } from "./language.ts";
import { link, optionsFor } from "./link.fixture.ts";

test("keeps each name that is free, and otherwise the root's", () => {
  const texts = { "lib::perlin": "fn noise() { other(); } fn other() {}" };
  expect(link("fn noise() { lib::perlin::noise(); } const perlin_noise = 1;", texts)).toBe(
    "const perlin_noise = 1; fn other() { } fn perlin_noise_1() { other(); } fn noise() { perlin_noise_1(); }",
  );
});

test("one module's declaration does not hide a builtin from another", () => {
  expect(link("const x = lib::a::max + max(1, 2);", { "lib::a": "const max = 10;" })).toBe(
    "const a_max = 10; const x = 12;",
  );
  expect(link("const max = lib::a::x;", { "lib::a": "const x = max(1, 2);" })).toBe("const x = 2; const max_1 = 2;");
});

test("a local gives way only where it would hide what is imported", () => {
  const texts = { "lib::a": "var<private> gain: f32;" };
  expect(link("import lib::a::gain as g; fn f(gain: f32) { g = gain; } fn h() { let gain = g; }", texts)).toBe(
    "var<private> gain: f32; fn f(gain_1: f32) { gain = gain_1; } fn h() { let gain = gain; }",
  );
});

test("members and the words of attributes are not names", () => {
  const root =
    "import lib::a::{x as position, x as flat}; struct S { @builtin(position) position: vec4f, @location(flat) @interpolate(flat) flat: u32 }";
  expect(link(root, { "lib::a": "const x = 3;" })).toContain(
    "@builtin(position) position: vec4f, @location(3) @interpolate(flat) flat: u32",
  );
});

test("an imported override keeps its name, and two cannot share one", () => {
  const texts = { "lib::a": "override gain = 1.0;" };
  expect(link("fn gain() { _ = lib::a::gain; }", texts)).toBe("override gain: f32 = 1.0; fn gain_1() { _ = gain; }");
  expect(link("override gain = lib::a::gain;", texts)).toMatch(/^lib::a:1:10: 'gain' means something else/);
});

test("warns of a resource that cannot keep its name", () => {
  const options = optionsFor({ "lib::a": "@group(0) @binding(0) var<uniform> time: f32;" });
  expect(check("fn time() { _ = lib::a::time; }", { from: wesl, ...options })).toMatchObject([
    { severity: "warning", file: "lib::a", message: expect.stringContaining("named 'a_time'") },
  ]);
});
