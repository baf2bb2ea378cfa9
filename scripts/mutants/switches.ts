/** What instrumented source and the tool agree on. The names are Stryker's. */

/** The variable that holds the id of the mutant that is switched on. */
export const ACTIVE_MUTANT = "__STRYKER_ACTIVE_MUTANT__";

type Hits = Readonly<Record<string, number>>;

export interface Coverage {
  /** Mutants that were reached while no test was running, and so may matter to any. */
  readonly static: Hits;
  readonly perTest: Readonly<Record<string, Hits | undefined>>;
}

/** What a run with no mutant on leaves behind for each test file. The seconds are of processor time. */
export interface Notes {
  readonly coverage: Coverage;
  readonly seconds: Readonly<Record<string, number>>;
}

interface Switches {
  currentTestId?: string;
  mutantCoverage?: Coverage;
}

const shared = globalThis as { __stryker__?: Switches };
shared.__stryker__ ??= {};

export const switches: Switches = shared.__stryker__;

export const coverageSoFar = (): Coverage => switches.mutantCoverage ?? { static: {}, perTest: {} };

export const reaches = (coverage: Coverage, test: string, id: string): boolean =>
  id in coverage.static || id in (coverage.perTest[test] ?? {});
