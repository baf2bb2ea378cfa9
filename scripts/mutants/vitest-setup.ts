/** Notes which mutants each test file reaches, in the folder that MUTANTS_COVERAGE names. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach } from "vitest";
import { coverageSoFar, switches } from "./switches.ts";

const { MUTANTS_COVERAGE: folder } = process.env;

if (folder) {
  beforeEach(({ task }) => {
    switches.currentTestId = task.file.name.replace(/\.mjs$/, "");
    return () => {
      switches.currentTestId = undefined;
    };
  });
  afterAll(() => writeFileSync(join(folder, `${process.pid}.json`), JSON.stringify(coverageSoFar())));
}
