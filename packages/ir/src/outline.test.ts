import { expect, test } from "vitest";
import { toGraph } from "../../../test/support/control-flow.ts";
import { treeOf } from "../../../test/support/listing.ts";
import { graphLanguage, treeLanguage } from "./index.ts";

const outlined = (source) => treeLanguage.print(treeOf(source));

test("outlines declarations, statements and expressions", () => {
  expect(outlined("fn f(n: u32) -> u32 { if n > 1 { return n / 2; } return 0; }")).toMatchInlineSnapshot(`
    "language: "tree"
    functions:
      -
        symbol: f#0
        name: "f"
        parameters:
          - {symbol: n#1}
        body: block
          if
            (builtin:bool > (value:u32 n#1) (constant:u32 {value: 1}))
            block
              (return (builtin:u32 / (value:u32 n#1) (constant:u32 {value: 2})))
            (block)
          (return (constant:u32 {value: 0}))
    f#0 = {kind: "function", name: "f", type: u32}
    n#1 = {kind: "parameter", name: "n", type: u32}
    "
  `);
});

test("does not depend on where things stand in the source", () => {
  expect(outlined("  fn f() { let a = 1; }")).toBe(outlined("fn f() {\n let a = 1;\n}"));
});

test.each([
  ["a sign of zero", "fn f() -> f32 { return 0.0; }", "fn f() -> f32 { return -0.0; }"],
  ["namesakes", "fn f(a: i32) { { let a = a; _ = a; } }", "fn f(a: i32) { { let a = a; } _ = a; }"],
  ["a layout", "struct S { a: f32 }", "struct S { @size(8) a: f32 }"],
  ["a binding", "@group(0) @binding(0) var s: sampler;", "@group(0) @binding(1) var s: sampler;"],
  ["a size of workgroup", "@compute @workgroup_size(1) fn f() {}", "@compute @workgroup_size(2) fn f() {}"],
])("tells apart programs that differ in %s", (_, one, other) => {
  expect(outlined(one)).not.toBe(outlined(other));
  const [first, second] = [one, other].map((source) => graphLanguage.print(toGraph.run(treeOf(source)).output));
  expect(first).not.toBe(second);
});

test("writes once a constant that others hold many times", () => {
  const doubled = Array.from({ length: 12 }, (_, i) => `const c${i + 1} = array(c${i}, c${i});`);
  expect(outlined(`const c0 = array(1, 2); ${doubled.join(" ")}`).length).toBeLessThan(5000);
});
