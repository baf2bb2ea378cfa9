import { wgslToTree } from "nanoshade";
import { defineAnnotation, edit, make, mapSymbols, rewrite, treeLanguage, u32, walk } from "nanoshade/ir";
import { expect, test } from "vitest";

const cost = defineAnnotation<number>("cost");
const hot = defineAnnotation("hot");
const { output: tree } = wgslToTree.run(`
  override size = 4;
  var<workgroup> data: array<u32, size>;
  fn f(i: u32) -> u32 { return data[i]; }`);
const [fn] = tree.functions;

test.each([
  ["node", fn.body],
  ["symbol", fn.symbol],
  ["function", fn],
  ["module", tree],
])("a %s takes annotations and loses them, each on a copy", (_, owner) => {
  const both = cost.put(hot.put(cost.put(owner, 1), true), 0);
  expect([cost.get(owner), cost.get(both), hot.get(both)]).toEqual([undefined, 0, true]);
  expect(defineAnnotation("cost").get(both)).toBeUndefined();
  expect(cost.put(both, 0)).toBe(both);
  expect(cost.remove(owner)).toBe(owner);
  expect(hot.get(cost.remove(both))).toBe(true);
  expect(hot.remove(cost.remove(both))).toEqual(owner);
});

test("an annotated node has the shape of any other", () => {
  expect(Object.keys(cost.put(fn.body, 1))).toEqual(Object.keys(fn.body));
});

test("an edit and a rewrite of an operand keep them", () => {
  const marked = rewrite({ return: (node) => cost.put(node, 2) })(
    cost.put({ ...tree, functions: [cost.put(fn, 1)] }, 3),
  );
  const edited = edit(rewrite({ value: () => make.constant(u32, 0) })(marked), (draft) => {
    draft.functions[0].name = `f${cost.get(draft.functions[0])}`;
  });
  const [after] = edited.functions;
  expect([after.name, cost.get(after), cost.get(after.body.args[0]), cost.get(edited)]).toEqual(["f1", 1, 2, 3]);
});

test("mapSymbols reaches declarations, uses and the lengths of arrays", () => {
  const marked = mapSymbols(tree, (symbol) => hot.put(symbol, true));
  treeLanguage.verify(marked);
  const used = [];
  walk(marked.functions[0].body, ({ kind, op }) => void ((kind === "variable" || kind === "value") && used.push(op)));
  expect(used.map((symbol) => hot.get(symbol))).toEqual([true, true]);
  expect(marked.globals[0].symbol.type.element.sizedBy).toBe(marked.overrides[0].symbol);
  expect(mapSymbols(tree, (symbol) => hot.remove(symbol))).toBe(tree);
});

test.each([
  [() => defineAnnotation(), "needs a name"],
  [() => cost.put(fn), "'cost' needs a value"],
  [() => cost.put(tree.globals[0], 1), "annotate this declaration's symbol"],
  [() => cost.put(u32, 1), "goes on a node, a symbol, a function or a module"],
  [() => mapSymbols(tree, (symbol) => symbol.with({ kind: "let" })), "same kind and type"],
])("misuse is a TypeError: %#", (misuse, message) => {
  expect(misuse).toThrow(TypeError);
  expect(misuse).toThrow(message);
});
