import type { Compiler } from "../support/compilers.ts";
import type { Corpus } from "../support/corpus.ts";
import type { Measurement } from "./measure.ts";

/** One input, and the same job done on it by each side. A side throws if it cannot do the job. */
export interface Contest {
  readonly id: string;
  readonly bytes: number;
  ours(): unknown;
  peer(): unknown;
}

export interface Benchmark {
  readonly name: string;
  /** One line, which says what is timed against what. */
  readonly title: string;
  contests(corpus: Corpus, compiler: Compiler): readonly Contest[] | Promise<readonly Contest[]>;
  /** A last line, for a figure that is not a ratio. */
  summary?(measurement: Measurement): string;
}

/** A benchmark that counts something other than time, and so needs only one run. */
export interface Tally {
  readonly name: string;
  readonly title: string;
  /** The report on the files whose path contains `filter`, with a list of the `worst`. It throws if we fail on one. */
  count(corpus: Corpus, filter: string, worst: number): Promise<string>;
}
