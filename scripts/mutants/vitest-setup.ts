/** Notes which mutants each test file reaches, and what it costs, in the folder that MUTANTS_COVERAGE names. */
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach } from "vitest";
import { coverageSoFar, type Notes, switches } from "./switches.ts";

const { MUTANTS_COVERAGE: folder } = process.env;

if (folder) {
  const seconds: Record<string, number> = {};
  beforeEach(({ task }) => {
    const path = task.file.name.replace(/\.mjs$/, "");
    const start = process.cpuUsage();
    switches.currentTestId = path;
    return () => {
      const { user, system } = process.cpuUsage(start);
      seconds[path] = (seconds[path] ?? 0) + (user + system) / 1e6;
      switches.currentTestId = undefined;
    };
  });
  afterAll(() =>
    writeFileSync(
      join(folder, `${randomUUID()}.json`),
      JSON.stringify({ coverage: coverageSoFar(), seconds } satisfies Notes),
    ),
  );
}
