import assert from "node:assert";
import { loadFunction, pipeline, wgslToTree } from "nanoshade";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { differentiate } from "./differentiate.ts";
import { withBug } from "./with-bug.ts";

const SHADER = `
  fn wave(x: f32, y: f32) -> f32 { let s = sin(x * y); return s * s - x / (exp(-y) + 1); }
  fn power(x: f32) -> f32 {
    var p = 1.0;
    for (var i = 0; i < 3; i++) { p *= x; }
    if x < 0 { return wave(p, x); }
    return p;
  }`;

/** A derivative is the slope between two points close by, unless the function bends or rounds too much there to tell. */
function matchesFiniteDifferences({ name, args, result, before }) {
  const count = args.length / 2;
  const at = (step) =>
    before(name.slice("d_".length), ...args.slice(0, count).map((x, i) => x + step * args[count + i]));
  const slopes = [-0.003, -0.001, 0.0007, 0.002].map((step) => (at(step) - at(0)) / step);
  const slack = 0.05 * Math.max(1, Math.abs(slopes[1]));
  const isTame = [...args, at(0), ...slopes].every((x) => Math.abs(x) < 50);
  if (!isTame || Math.max(...slopes) - Math.min(...slopes) > slack) return false;
  assert(Math.abs(result - slopes[1]) <= 2 * slack, `the slope is about ${slopes[1]}`);
}

const pass = differentiate("wave", "power");
const options = { mayRefuse: true, examples: [SHADER], addedFunctions: matchesFiniteDifferences, effort: 0 };

test("the derivative of a cube is three times the square", () => {
  const { output } = pipeline(wgslToTree, pass).run(SHADER, { verify: true });
  expect(loadFunction(output, "d_power")(2, 1)).toBe(12);
});

test("each derivative matches finite differences", () => {
  expect(checkPass(pass, options).calls).toBeGreaterThan(20);
});

test("a wrong sign is caught, and never passes by default", async () => {
  const planted = await withBug("differentiate.ts", "[dx]) => wgsl`cos(", "[dx]) => wgsl`-cos(");
  const wrong = planted.differentiate("wave", "power");
  expect(() => checkPass(wrong, { ...options, shrinks: 0 })).toThrow(
    /adds a wrong function: d_wave.*the slope is about/,
  );
  expect(() => checkPass(wrong, { examples: [SHADER], effort: 0, mayRefuse: true })).toThrow("never run");
});

test("refuses what it has no rule for, and says where", () => {
  const run = (source) => () => pipeline(wgslToTree, pass).run(source);
  expect(run("fn wave(x: f32) -> f32 { return tan(x); }")).toThrow("1:33: this builtin cannot be differentiated");
  expect(run("var<private> g: f32; fn wave(x: f32) -> f32 { g = x; return g; }")).toThrow("this variable cannot");
});
