/** The bundled tests: what each reaches and costs, and which of them notices a mutant. */
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { REPOSITORY_ROOT, SetupError } from "../../test/support/oracles.ts";
import { type Exit, runNode } from "./child.ts";
import type { Mutant } from "./sample.ts";
import { ACTIVE_MUTANT, type Coverage, type Notes, reaches } from "./switches.ts";

const VITEST = join(REPOSITORY_ROOT, "node_modules/vitest/vitest.mjs");
const BASELINE_SECONDS = 3600;

export interface TestFile {
  readonly path: string;
  /** Of processor time, so that a busy machine tries the same tests as an idle one. */
  readonly seconds: number;
}

interface Outcome {
  readonly path: string;
  /** The first line of its first failure. */
  readonly failure?: string;
}

/** The part of vitest's JSON report that is read. */
interface FileReport {
  readonly name: string;
  readonly status: string;
  readonly message: string;
  readonly assertionResults: readonly { readonly failureMessages: string[] | null }[];
}

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

/** How far a test lies from a source file: beside it, in its package, or elsewhere. */
export function distance(test: string, file: string): number {
  if (test.startsWith(file.replace(/ts$/, ""))) return 0;
  return test.startsWith(file.slice(0, file.indexOf("/src/") + 1)) ? 1 : 2;
}

/** The nearest tests, and of those the quickest, that fit in a time. The first is taken whatever it costs. */
export function withinBudget(tests: readonly TestFile[], file: string, seconds: number): TestFile[] {
  const ordered = tests.toSorted((a, b) => distance(a.path, file) - distance(b.path, file) || a.seconds - b.seconds);
  let spent = 0;
  return ordered.filter((test, position) => {
    if (position > 0 && spent + test.seconds > seconds) return false;
    spent += test.seconds;
    return true;
  });
}

export class Suite {
  private readonly folder: string;
  private tests: readonly TestFile[] = [];
  private coverage: readonly Coverage[] = [];
  private runs = 0;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** Runs tests with no mutant on. One that fails even so could not tell of a mutant. */
  async measure(paths: readonly string[], jobs: number): Promise<void> {
    const notes = join(this.folder, "coverage");
    mkdirSync(notes);
    const { status, errors, files } = await this.run(
      paths,
      [`--maxWorkers=${jobs}`],
      { MUTANTS_COVERAGE: notes },
      BASELINE_SECONDS,
    );
    if (status !== "passed") {
      const failures = files.flatMap(({ path, failure }) => (failure ? [`${path}: ${failure}`] : []));
      throw new SetupError(`The tests must pass with no mutant on.\n${failures.join("\n") || errors}`);
    }
    const all: Notes[] = readdirSync(notes).map((name) => JSON.parse(readFileSync(join(notes, name), "utf8")));
    this.tests = files.map(({ path }) => ({
      path,
      seconds: Math.max(...all.map(({ seconds }) => seconds[path] ?? 0)),
    }));
    this.coverage = all.map(({ coverage }) => coverage);
  }

  reaching({ id }: Mutant): TestFile[] {
    return this.tests.filter(({ path }) => this.coverage.some((coverage) => reaches(coverage, path, id)));
  }

  /** Runs tests in turn with a mutant on, and says how the first that fails does so. */
  async firstFailure({ id }: Mutant, tests: readonly TestFile[]): Promise<string | undefined> {
    if (tests.length === 0) return undefined;
    const limit = 20 + 5 * sum(tests.map(({ seconds }) => seconds));
    const paths = tests.map(({ path }) => path);
    const { status, files } = await this.run(paths, ["--maxWorkers=1", "--bail=1"], { [ACTIVE_MUTANT]: id }, limit);
    if (status === "passed") return undefined;
    const failed = files.find(({ failure }) => failure);
    if (failed) return `${failed.path}: ${failed.failure}`;
    return `the tests' process died, or had no end in ${Math.ceil(limit)} seconds of processor time`;
  }

  private async run(
    paths: readonly string[],
    flags: readonly string[],
    env: NodeJS.ProcessEnv,
    seconds: number,
  ): Promise<Exit & { files: Outcome[] }> {
    const { folder } = this;
    const output = join(folder, `report-${this.runs++}.json`);
    const config = [`--root=${folder}`, `--config=${join(folder, "vitest-config.mjs")}`, "--configLoader=native"];
    const args = [VITEST, "run", ...config, "--reporter=json", `--outputFile=${output}`, ...flags];
    const listed = { ...env, MUTANTS_TESTS: JSON.stringify(paths.map((path) => `${path}.mjs`)) };
    const exit = await runNode(args, REPOSITORY_ROOT, listed, seconds);
    const reports: FileReport[] = existsSync(output) ? JSON.parse(readFileSync(output, "utf8")).testResults : [];
    const files = reports.map(({ name, status, message, assertionResults: results }) => {
      const reason = results.flatMap(({ failureMessages }) => failureMessages ?? [])[0] ?? message;
      return {
        path: relative(folder, name).replace(/\.mjs$/, ""),
        failure: status === "failed" ? reason.split("\n")[0].slice(0, 200) || "failed" : undefined,
      };
    });
    return { ...exit, files };
  }
}
