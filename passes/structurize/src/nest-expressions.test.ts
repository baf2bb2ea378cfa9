import { graphToTree } from "@nanoshade/compiler";
import { pipeline } from "@nanoshade/pipeline";
import { expect, test } from "vitest";
import { forgetNames, toGraph } from "../../../test/support/control-flow.ts";
import { after, leavesAlone, reprinted } from "../../../test/support/listing.ts";
import { nestExpressions } from "./index.ts";

const inFunction = (body) => `var<private> p: u32; fn g() -> u32 { p++; return p; } fn f(n: u32) -> u32 { ${body} }`;
const nested = (body) => after([forgetNames, nestExpressions], inFunction(body));
const unchanged = (body) => after(forgetNames, inFunction(body));

test("moves a value to its one use", () => {
  expect(nested("let a = g(); let b = p; let c = a * b; return c + n;")).toBe(
    reprinted(inFunction("return g() * p + n;")),
  );
});

test("a read passes a store to another of the function's variables", () => {
  expect(nested("var x = n; var y = n; let a = x + 1; y = 2; x = a; return x + y;")).toContain("y = 2u;\n  x++;");
});

test.each([
  ["is used twice", "let a = n + 1; return a * a;"],
  ["would be read after a write", "let a = p; p = 1; return a;"],
  ["would be read after a call", "let a = p; return g() + a;"],
  ["would have its effect later than a read", "let a = g(); return p + a;"],
  ["would have its effect only sometimes", "let a = g(); return u32(n > 1 && a > 1);"],
  ["would have its effect after a return", "let a = g(); if n > 1 { return 0; } return a;"],
  ["would be worked out on every trip", "let a = n + 1; while p < a { p++; } return 0;"],
  ["would make a const-expression fail", "let z = 0u; return n / z;"],
  ["would be a derivative in non-uniform control flow", "let d = dpdx(1.0); if p > 1 { return 0; } return u32(d);"],
])("keeps the let of a value that %s", (_, body) => {
  expect(nested(body)).toBe(unchanged(body));
});

test("keeps a value that has a name", () => {
  expect(leavesAlone(nestExpressions, inFunction("let a = n + 1; return a;"))).toBe(true);
});

test("keeps expressions far shallower than browsers allow", () => {
  const steps = Array.from({ length: 1000 }, (_, i) => `let a${i + 1} = a${i} ^ n;`).join("");
  const lines = nested(`let a0 = n; ${steps} return a1000;`).split("\n");
  expect(Math.max(...lines.map((line) => line.split("^").length))).toBe(63);
});

test.each([
  "return u32(n > 1 && g() > 2);",
  "return u32(n > 1 || g() > 2);",
  "if n > 1 && (g() > 2 || p < 3) && n < 9 { return 1; } return 0;",
  "while n > p || g() == 1 { p += 2; } return 0;",
])("recovers the operators of %s", (body) => {
  const roundTrip = pipeline(toGraph, graphToTree).insertBefore("hoist-locals", forgetNames);
  expect(after(roundTrip, inFunction(body))).toBe(reprinted(inFunction(body)));
});

test.each([
  ["var x = true; x = false; if n > 1 { x = g() > 2; }", "x = n > 1u && g() > 2u;"],
  ["var x = true; x = n > 1; if !x { x = g() > 2; }", "x = n > 1u || g() > 2u;"],
])("recovers them from a variable: %s", (statements, expected) => {
  expect(nested(`${statements} return u32(x);`)).toContain(expected);
});
