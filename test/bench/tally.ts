import type * as Library from "nanoshade";
import { formatTable, showProgress } from "../support/command.ts";
import { importEntry } from "../support/compilers.ts";
import { SetupError } from "../support/oracles.ts";
import type { Tally } from "./benchmark.ts";
import { geometricMean } from "./report.ts";

interface Counter extends Pick<Tally, "name" | "title"> {
  /** What is compared. The last is the baseline, and files are ranked by the one before it. */
  readonly sides: readonly string[];
  /** Gives what counts one file, for each side. */
  open(library: typeof Library): (source: string) => readonly number[];
}

interface Row {
  readonly id: string;
  readonly counts: readonly number[];
}

function formatRows(sides: readonly string[], all: readonly Row[], worst: number): string {
  const baseline = sides.length - 1;
  const rows = all.filter(({ counts }) => counts.every((count) => count > 0));
  const ratioOf = ({ counts }: Row, side: number): number => counts[side] / counts[baseline];
  const summary = sides.map((name, side) => [
    name,
    geometricMean(rows.map((row) => ratioOf(row, side))).toFixed(3),
    rows.reduce((total, { counts }) => total + counts[side], 0),
  ]);
  const worstRows = rows
    .toSorted((a, b) => ratioOf(b, baseline - 1) - ratioOf(a, baseline - 1))
    .slice(0, worst)
    .map(({ id, counts }) => [id, ...counts]);
  return [
    formatTable([["", "geometric mean ratio", "total"], ...summary]),
    `${rows.length} files. Left out: ${all.length - rows.length} with a count of zero.`,
    ...(worst > 0 ? [formatTable([["worst files", ...sides], ...worstRows])] : []),
  ].join("\n\n");
}

/** Counts something in each file of real/wgsl, with the built package. */
export function tallyOfRealWgsl({ name, title, sides, open }: Counter): Tally {
  return {
    name,
    title,
    async count(corpus, filter, worst) {
      const files = corpus.realWgsl().filter(({ id }) => id.includes(filter));
      if (files.length === 0) throw new SetupError(`No input of ${name} matches '${filter}'.`);
      const countsOf = open(await importEntry<typeof Library>("index", "built"));
      const rows = files.map(({ id, source }) => {
        showProgress(id);
        return { id, counts: countsOf(source) };
      });
      showProgress("");
      return formatRows(sides, rows, worst);
    },
  };
}
