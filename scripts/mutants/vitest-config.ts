/** Runs the bundled tests that MUTANTS_TESTS lists, in that order. */
import type { ViteUserConfig } from "vitest/config";
import type { TestSpecification } from "vitest/node";

const { MUTANTS_TESTS = "[]" } = process.env;
const include: string[] = JSON.parse(MUTANTS_TESTS);

const positionOf = ({ moduleId }: TestSpecification): number => include.findIndex((test) => moduleId.endsWith(test));

class AsListed {
  shard = (files: TestSpecification[]): TestSpecification[] => files;
  sort = (files: TestSpecification[]): TestSpecification[] => files.toSorted((a, b) => positionOf(a) - positionOf(b));
}

export default {
  test: {
    include,
    exclude: [],
    isolate: false,
    cache: false,
    // The tool limits processor time, which also stops a test that never yields.
    testTimeout: 0,
    execArgv: ["--max-old-space-size=1500"],
    setupFiles: ["vitest-setup.mjs"],
    server: { deps: { inline: [/vitest-setup\.mjs$/] } },
    sequence: { sequencer: AsListed },
  },
} satisfies ViteUserConfig;
