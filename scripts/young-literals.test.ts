import { expect, test } from "vitest";
import { rewriteLiterals } from "./young-literals.ts";

const withoutImports = (code) => rewriteLiterals(code).replace(/^(import .*?";)+/, "");

test("a literal in a function becomes a call, and those of one shape share a constructor", () => {
  expect(withoutImports("const f = () => g({ kind, args: [a, b] }, { kind: 1, args });")).toBe(
    "const f = () => g( new literal$0( kind,   literal$1(a, b) ),  new literal$0(  1, args ));",
  );
});

test.each([
  ["made once", "const table = { a: [1, 2], b: 2 };"],
  ["thrown", "function f() { throw new Fault({ a, b }); }"],
  ["taken apart", "function f() { const [a, b] = [b, a]; for (const x of [1, 2]) g([1, 2][x]); }"],
  ["spread", "const f = () => g([...a, b], { ...a, b, c });"],
  ["with a hole", "const f = () => [a, , b];"],
  ["with a method", "const f = () => ({ a, b() {} });"],
  ["with a computed key", "const f = () => ({ a, [b]: c });"],
  ["with a prototype", "const f = () => ({ a, __proto__: null });"],
])("a literal that is %s stays", (_, code) => {
  expect(rewriteLiterals(code)).toBe(code);
});
