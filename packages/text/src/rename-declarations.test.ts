import { pipeline, renamings } from "nanoshade";
import { printTree } from "nanoshade/ir";
import { emitWgsl } from "nanoshade/passes";
import { renameDeclarations } from "nanoshade/text";
import { expect, test } from "vitest";
import { leavesAlone, treeOf } from "../../../test/support/listing.ts";

const shortNames = renameDeclarations({
  legalName: (name) => name.replace(/^([a-z]{4})[a-z]+/, "$1"),
  allowsShadowing: true,
});

test("makes names legal and distinct, and records those that the host uses", () => {
  const source = `var<private> shad: f32; override shadow: f32; const shades = 2.0;
    fn shading() -> f32 { return shad * shadow * shades; } @fragment fn shade() { shad = shading(); }`;
  const { output, recorded } = pipeline(shortNames).run(treeOf(source), { verify: true });
  expect(printTree(output).text).toMatchInlineSnapshot(`
    "const shad_3 = 2.0;

    override shad_1: f32;

    var<private> shad_2: f32;

    fn shad_4() -> f32 {
      return shad_2 * shad_1 * shad_3;
    }

    @fragment
    fn shad() {
      shad_2 = shad_4();
    }
    "
  `);
  expect(recorded(renamings)).toEqual([
    { kind: "entry-point", from: "shade", to: "shad" },
    { kind: "override", from: "shadow", to: "shad_1" },
  ]);
});

test("gives back its input if no name needs to change", () => {
  expect(leavesAlone(shortNames, "override a: f32; @fragment fn main() { let lengthy = a; }")).toBe(true);
});

test("says so if a rule cannot tell names apart", () => {
  const alike = renameDeclarations({ legalName: () => "a", allowsShadowing: true });
  expect(() => pipeline(alike).run(treeOf("fn f() {} fn g() {}"))).toThrow("the rule for names drops the number");
});

test("a back end reports once a name that moves twice", () => {
  const tree = treeOf("@fragment fn main(@location(0) x: f32) { _ = step(x, x); }");
  const named = { ...tree, functions: [{ ...tree.functions[0], name: "__step" }] };
  expect(pipeline(emitWgsl).run(named).recorded(renamings)).toEqual([
    { kind: "entry-point", from: "__step", to: "step_1" },
  ]);
});
