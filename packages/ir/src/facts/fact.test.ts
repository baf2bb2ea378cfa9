import { CompositionError, checkPass, defineFact, definePass, pipeline, wgslToTree, wgslToWgsl } from "nanoshade";
import { flatten, Has, rewrite, unflatten } from "nanoshade/ir";
import { emitWgsl, hoistLocals, linearize, lowerShortCircuit } from "nanoshade/passes";
import { expect, test } from "vitest";

const isBarrier = (node) => node.kind === "builtin" && node.op.name === "storageBarrier";
const barrier = defineFact({
  name: "storage-barrier",
  description: "a storage barrier",
  removedBy: "drop-barriers",
  within: Has.Collective,
  node: isBarrier,
});
const replacing = (only, name) => rewrite({ only, builtin: (_, b) => b.op(name) });
const drop = definePass({ name: "drop-barriers", removes: [barrier], run: replacing(barrier, "workgroupBarrier") });
const picky = definePass({ name: "picky", requires: [barrier], run: (tree) => tree });
const bringBack = replacing(Has.Collective, "storageBarrier");
const SOURCE = "@compute @workgroup_size(1) fn main() { storageBarrier(); textureBarrier(); }";

test("a fact about nodes holds of a Tree and of a Graph, and picks the nodes that rules see", () => {
  expect(barrier.holds(wgslToTree.run(SOURCE).output)).toBe(true);
  expect(barrier.holds(pipeline(wgslToTree, lowerShortCircuit, hoistLocals, linearize).run(SOURCE).output)).toBe(true);
  const { output } = wgslToWgsl.insertBefore(emitWgsl, drop).run(SOURCE, { verify: true });
  expect(output).toMatch(/workgroupBarrier\(\);\s+textureBarrier/);
  expect(drop.removes).toEqual(["storage-barrier"]);
});

test("without `within`, even a node that has no bit is tried", () => {
  const leaves = defineFact({ name: "break", description: "a break", node: ({ kind }) => kind === "break" });
  expect(leaves.holds(wgslToTree.run("fn f() { loop { break; } }").output)).toBe(true);
});

test("a fact may hold after a front end that has never heard of it", () => {
  expect(() => pipeline(wgslToTree, picky)).toThrow("add 'drop-barriers' before it (it comes from 'typecheck')");
  const viaFlat = pipeline(wgslToTree, drop, lowerShortCircuit, hoistLocals, flatten, unflatten, picky);
  expect(() => viaFlat.run(SOURCE, { verify: true })).not.toThrow();
});

test("a part of a fact holds only where the whole may", () => {
  const needing = (partOf) => {
    const part = defineFact({ name: "part", description: "a part", partOf, holds: () => false });
    return definePass({ name: "needy", requires: [part], run: (tree) => tree });
  };
  pipeline(wgslToTree, needing("atomic-cast"));
  pipeline(wgslToTree, lowerShortCircuit, needing("short-circuit"));
  expect(() => pipeline(wgslToTree, needing("short-circuit"))).toThrow(CompositionError);
});

test("the runner stops at a fact, and verify names the pass that brought it back", () => {
  const sneaky = definePass({ name: "sneaky", run: bringBack });
  const run = (options) => pipeline(wgslToTree, drop, sneaky, picky).run(SOURCE, options);
  expect(() => run({})).toThrow("pass 'picky' cannot take a program that has a storage barrier");
  expect(() => run({ verify: true })).toThrow("pass 'sneaky' does not say that it introduces 'storage-barrier'");
  expect(() => pipeline(wgslToTree, drop, sneaky).run(SOURCE, { verify: true })).not.toThrow();
  const idle = definePass({ ...drop, run: (tree) => tree });
  expect(() => pipeline(wgslToTree, idle).run(SOURCE, { verify: true })).toThrow("says that it removes");
});

test("checkPass asks a pass to declare a fact that it knows", () => {
  const lets = defineFact({ name: "marked", description: "a mark", node: ({ op }) => op?.name === "mark" });
  const run = rewrite({ store: ({ args }, b) => void b.let(b.u32(args.length), "mark") });
  expect(() => checkPass(definePass({ name: "marks", facts: [lets], run }), { runs: 10 })).toThrow(
    "does not say that it introduces 'marked'",
  );
});

test("two different facts cannot have one name", () => {
  const twin = (name) => defineFact({ name, description: "something else", holds: () => false });
  const naming = (...requires) => definePass({ name: "other", requires, run: (tree) => tree });
  expect(() => pipeline(drop, naming(twin("storage-barrier")))).toThrow("two different facts");
  expect(() => naming(barrier, twin("storage-barrier"))).toThrow("two different facts");
  expect(() => naming(twin("short-circuit"))).toThrow("two different facts");
});

test.each([
  [{ within: Has.Colective, node: isBarrier }, "'Has' bits"],
  [{ node: isBarrier, holds: () => true }, "either"],
  [{}, "either"],
  [{ hold: () => true }, "holds"],
])("a faulty definition is refused: %o", (fields, message) => {
  expect(() => defineFact({ name: "mine", description: "a thing", ...fields })).toThrow(message);
});
