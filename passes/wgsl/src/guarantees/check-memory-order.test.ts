import { expect, test } from "vitest";
import {
  BARRIER,
  BUFFER_FENCE,
  buffer,
  drafted,
  load,
  lostBy,
  store,
  when,
} from "../../../../test/support/guarantees.ts";

/** Each letter is a step: write, read, fence, barrier, an atomic that only counts, one that guards a read, and a release. */
const lostIn = (steps, ...decorations) =>
  lostBy(
    drafted((draft) => {
      for (const decoration of decorations) draft.note(`OpDecorate %buffer ${decoration}`);
      const [flag, out] = [buffer(draft, 1), buffer(draft, 2)];
      const add = (semantics) => draft.compute(`OpAtomicIAdd %uint %${flag(0)} %uint_1 %uint_${semantics} %uint_1`);
      const read = () => draft.act(`OpStore %${out(0)} %${load(draft, 1)}`);
      const all = {
        W: () => store(draft, 0),
        R: read,
        F: () => draft.act(BUFFER_FENCE),
        B: () => draft.act(BARRIER),
        C: () => add(0),
        G: () => when(draft, () => add(0), read),
        L: () => add(68),
        A: () => when(draft, () => add(66), read),
      };
      for (const step of steps) all[step]();
    }),
  );

test.each(["WFBR", "WBFR", "WFBRC", "CWF", "WFRB", "WG", "LW", "GWFBR"])(
  "%s passes no message through an atomic",
  (steps) => {
    expect(lostIn(steps)).toEqual([]);
  },
);

test.each([
  ["WFG", "memory-scope"],
  ["WFBG", "memory-scope"],
  ["WL", "memory-order"],
  ["A", "memory-order"],
])("%s relies on %s", (steps, guarantee) => {
  expect(lostIn(steps)).toEqual([guarantee]);
});

test.each(["WFC", "GFR"])("%s is half of a message with another shader only in coherent memory", (steps) => {
  expect([lostIn(steps), lostIn(steps, "Coherent")]).toEqual([[], ["memory-scope"]]);
});
