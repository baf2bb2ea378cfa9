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
