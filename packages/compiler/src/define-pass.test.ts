import { Inexpressible } from "@nanoshade/ir";
import { CompositionError, checkPass, definePass, pipeline, wgslToSpirv, wgslToTree } from "nanoshade";
import { rewrite } from "nanoshade/ir";
import { emitWgsl } from "nanoshade/passes";
import { expect, test } from "vitest";
import { LANGUAGE_FACTS } from "./define-pass.ts";

const same = (tree) => tree;

test.each(LANGUAGE_FACTS)("a pass can name $name", ({ name }) => {
  expect(definePass({ name: "mine", introduces: [name], run: same }).introduces).toEqual([name]);
  expect(() => definePass({ name: "mine", introduces: [`${name}s`], run: same })).toThrow(TypeError);
});

test("a language's own fact is checked in composition", () => {
  expect(() => wgslToSpirv.remove("expand-builtins")).toThrow(CompositionError);
  expect(() => wgslToSpirv.remove("expand-builtins")).toThrow("add 'expand-builtins' before it");
  const late = definePass({ name: "late", introduces: ["emulated-builtin"], run: same });
  expect(() => wgslToSpirv.insertAfter("expand-builtins", late)).toThrow("it comes from 'late'");
});

test("checkPass asks a user's pass to declare a language's fact", () => {
  const run = rewrite({ builtin: (node, b) => (node.op.name === "fract" ? b.op("saturate", node) : undefined) });
  const examples = ["@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return fract(x); }"];
  expect(() => checkPass(definePass({ name: "mine", run }), { examples, runs: 1 })).toThrow(
    "introduces 'emulated-builtin'",
  );
});

test("a refusal names the target of the run", () => {
  const refuse = definePass({
    name: "refuse",
    run(tree) {
      throw new Inexpressible(tree, "this", 0);
    },
  });
  const writer = definePass({ name: "write", target: "Metal", run: same });
  expect(() => pipeline(wgslToTree, refuse).run("")).toThrow("the target cannot express this");
  expect(() => pipeline(wgslToTree, refuse, emitWgsl).run("")).toThrow("WGSL cannot express this");
  expect(() => pipeline(wgslToTree, refuse, writer).run("")).toThrow("Metal cannot express this");
});
