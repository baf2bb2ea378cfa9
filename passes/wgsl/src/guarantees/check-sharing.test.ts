import { expect, test } from "vitest";
import { buffer, drafted, lostBy, rewritten, store, when } from "../../../../test/support/guarantees.ts";

const lostWith = (decorations, use) =>
  lostBy(
    drafted((draft) => {
      const word = buffer(draft, 1, ...decorations);
      store(draft, 5);
      use(
        draft,
        () => draft.compute(`OpLoad %uint %${word(0)}`),
        () => draft.act(`OpStore %${word(1)} %uint_1`),
      );
    }),
  );

const polls = (draft, read, write) => {
  write();
  when(draft, read, () => {}, true);
};

test("one volatile read is safe, and two may be merged", () => {
  expect(lostWith(["Volatile"], (draft, read) => store(draft, 0, read()))).toEqual([]);
  expect(lostWith(["Volatile"], (draft, read) => [0, 1].map((i) => store(draft, i, read())))).toEqual(["volatile"]);
});

test("coherent memory matters to a loop that watches it", () => {
  expect(lostWith(["Coherent"], polls)).toEqual(["coherent"]);
  expect(lostWith([], polls)).toEqual([]);
  expect(lostWith(["Coherent"], (draft, read, write) => when(draft, read, write))).toEqual([]);
});

/** `for (k = first; ; k += step)`, which tests `k` and a coherent word, and then "stays" or "leaves" if that holds. */
const counted = (comparison: string, side: string, step: string, first = "uint_0") =>
  lostWith(["Coherent"], (draft, read, write) => {
    write();
    draft.act(`OpBranch %before\n%before = OpLabel\nOpBranch %head\n%head = OpLabel
      %k = OpPhi %uint %${first} %before %next %step`);
    const holds = draft.compute(comparison.replace(" ", " %bool ").replace("%word", `%${read()}`));
    draft.act(`OpLoopMerge %end %step None
      OpBranchConditional %${holds} ${side === "stays" ? "%step %end" : "%end %step"}
      %step = OpLabel\n%next = ${step.replace(" ", " %uint %k ")}\nOpBranch %head\n%end = OpLabel`);
  });

test.each([
  ["OpULessThan %k %word", "stays", "OpIAdd %uint_1"],
  ["OpSLessThan %k %word", "stays", "OpIAdd %uint_1"],
  ["OpUGreaterThan %word %k", "stays", "OpIAdd %uint_1"],
  ["OpUGreaterThanEqual %k %word", "leaves", "OpIAdd %uint_1"],
  ["OpSGreaterThan %k %word", "stays", "OpISub %uint_1"],
  ["OpSGreaterThan %k %word", "stays", "OpIAdd %uint_4294967295"],
  ["OpINotEqual %k %word", "stays", "OpIAdd %uint_1"],
  ["OpIEqual %word %k", "leaves", "OpIAdd %uint_1"],
])("a coherent limit is sure to end a loop where %s %s, and the step is %s", (comparison, side, step) => {
  expect(counted(comparison, side, step)).toEqual([]);
});

test.each([
  ["OpUGreaterThan %word %k", "leaves", "OpIAdd %uint_1"],
  ["OpUGreaterThanEqual %word %k", "leaves", "OpIAdd %uint_1"],
  ["OpUGreaterThan %k %word", "stays", "OpIAdd %uint_1"],
  ["OpSLessThan %k %word", "stays", "OpISub %uint_1"],
  ["OpULessThan %k %word", "stays", "OpIAdd %uint_4294967295"],
  ["OpULessThanEqual %k %word", "stays", "OpIAdd %uint_1"],
  ["OpUGreaterThanEqual %k %word", "stays", "OpISub %uint_1"],
  ["OpULessThan %k %word", "stays", "OpIAdd %uint_2"],
  ["OpULessThan %k %word", "stays", "OpIAdd %uint_0"],
  ["OpULessThan %k %word", "stays", "OpIMul %uint_2"],
  ["OpINotEqual %k %word", "stays", "OpIAdd %uint_2"],
  ["OpINotEqual %k %word", "stays", "OpISub %uint_1"],
  ["OpIEqual %k %word", "stays", "OpIAdd %uint_1"],
])("a loop is taken to wait where %s %s, and the step is %s", (comparison, side, step) => {
  expect(counted(comparison, side, step)).toEqual(["coherent"]);
});

test("a counter that starts above zero may have passed the word that it must equal", () => {
  expect(counted("OpINotEqual %k %word", "stays", "OpIAdd %uint_1", "uint_1")).toEqual(["coherent"]);
});

test("a buffer that is written cannot have an alias", () => {
  const aliased = (binding, ...decorations) =>
    drafted((draft) => {
      for (const decoration of decorations) draft.note(`OpDecorate %buffer ${decoration}`);
      store(draft, 0, draft.compute(`OpLoad %uint %${buffer(draft, binding, ...decorations)(1)}`));
    });
  expect([aliased(0), aliased(1, "Aliased"), aliased(1)].map(lostBy)).toEqual([["aliasing"], ["aliasing"], []]);
});

test.each([false, true])("in SPIR-V, a load of a read-only alias stays before a store (optimize: %s)", (optimize) => {
  const shader = drafted((draft) => {
    draft.note("OpDecorate %buffer Aliased");
    const alias = buffer(draft, 1, "Aliased", "NonWritable");
    for (const position of [1, 2]) {
      const before = draft.compute(`OpLoad %uint %${alias(0)}`);
      store(draft, 0);
      store(draft, position, before);
    }
  });
  expect(
    rewritten(shader, optimize)
      .match(/Aliased|OpLoad|OpStore/g)
      .join(" "),
  ).toBe("Aliased Aliased OpLoad OpStore OpStore OpLoad OpStore OpStore");
});

test("in SPIR-V, no volatile load is merged or removed", () => {
  const shader = drafted((draft) => {
    const loads = [0, 1, 2].map(() => draft.compute(`OpLoad %uint %${draft.word(0)} Volatile`));
    store(draft, 1, draft.compute(`OpIAdd %uint %${loads[0]} %${loads[1]}`));
  });
  expect(rewritten(shader, true).match(/OpLoad .* Volatile/g)).toHaveLength(3);
});
