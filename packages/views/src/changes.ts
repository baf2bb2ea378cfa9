import { structuredPatch } from "diff";

export interface Hunk {
  readonly oldStart: number;
  readonly newStart: number;
  /** Each starts with "+", "-" or a space. */
  readonly lines: readonly string[];
}

/** Finding the shortest diff takes time in proportion to the square of its length. */
const MOST_EDITS = 2000;

const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

/** Pairs up lines that stand once in each text and in the same order, which is quick however much has changed. */
function anchorsOf(before: readonly string[], after: readonly string[]): [number, number][] {
  const [inBefore, inAfter] = [before, after].map((lines) => {
    const places = new Map<string, number>();
    for (const [i, line] of lines.entries()) places.set(line, places.has(line) ? -1 : i);
    return places;
  });
  // The longest increasing subsequence, by patience sorting.
  type Link = { readonly pair: [number, number]; readonly previous: Link | undefined };
  const piles: Link[] = [];
  for (const [line, from] of inBefore) {
    const to = inAfter.get(line) ?? -1;
    if (from < 0 || to < 0) continue;
    let [low, high] = [0, piles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (piles[middle].pair[1] < to) low = middle + 1;
      else high = middle;
    }
    piles[low] = { pair: [from, to], previous: piles[low - 1] };
  }
  const anchors: [number, number][] = [];
  for (let link = piles.at(-1); link; link = link.previous) anchors.push(link.pair);
  return anchors.reverse();
}

const PART_LINES = 400;
const CONTEXT_LINES = 2;

/** The hunks of a unified diff. Long texts are compared a part at a time, so the time is linear. */
export function hunksBetween(beforeText: string, afterText: string): Hunk[] {
  if (beforeText === afterText) return [];
  const [before, after] = [linesOf(beforeText), linesOf(afterText)];
  const hunks: Hunk[] = [];
  let [from, to] = [0, 0];
  const compareUpTo = (fromEnd: number, toEnd: number): void => {
    const [old, fresh] = [before.slice(from, fromEnd), after.slice(to, toEnd)];
    const [a, b] = [old, fresh].map((lines) => lines.map((line) => `${line}\n`).join(""));
    const found = structuredPatch("", "", a, b, "", "", { context: CONTEXT_LINES, maxEditLength: MOST_EDITS })
      ?.hunks ?? [
      { oldStart: 1, newStart: 1, lines: [...old.map((line) => `-${line}`), ...fresh.map((line) => `+${line}`)] },
    ];
    for (const { oldStart, newStart, lines } of found)
      hunks.push({ oldStart: from + oldStart, newStart: to + newStart, lines });
    [from, to] = [fromEnd, toEnd];
  };
  for (const [i, j] of anchorsOf(before, after)) if (i - from + j - to > PART_LINES) compareUpTo(i, j);
  compareUpTo(before.length, after.length);
  return hunks;
}
