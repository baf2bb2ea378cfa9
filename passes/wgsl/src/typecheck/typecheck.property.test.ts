import { prepare } from "@nanoshade/interpreter";
import {
  checkPass,
  findDifference,
  generateConstantPair,
  generateJob,
  generateWgsl,
  makeIllTyped,
  seedsFor,
} from "@nanoshade/testing";
import { check, pipeline } from "nanoshade";
import { parse } from "nanoshade/passes";
import { expect, test } from "vitest";
import { checkRules } from "../../../../test/support/rules/notation.ts";
import { judgeAndTranslate } from "../../../../test/support/rules/verdicts.ts";
import { DECLARATION_RULES } from "../../../../test/support/rules/wgsl-declarations.ts";
import { STATEMENT_RULES } from "../../../../test/support/rules/wgsl-statements.ts";
import { typecheck } from "./typecheck.ts";

function* seeds(wanted) {
  const { seed, runs } = seedsFor({ runs: wanted });
  for (let i = 0; i < runs; i++) yield seed + i;
}

const errorsIn = (source) => check(source).filter(({ severity }) => severity === "error");

test("typecheck accepts well-typed programs, and gives valid trees", () => {
  expect(checkPass(typecheck, { runs: 20, inputs: 1 }).agreed).toBeGreaterThan(0);
});

test("evaluating a constant gives what running the same expression gives", () => {
  let [compared, rejected] = [0, 0];
  for (const seed of seeds(300)) {
    const { constant, runtime } = generateConstantPair(seed);
    const errors = errorsIn(constant);
    if (errors.length > 0) {
      // Only a value may be at fault, such as one that overflows.
      expect(errors[0].code, `seed ${seed}: ${errors[0].message}\n${constant}`).toBe("invalid-constant");
      rejected++;
      continue;
    }
    const [running, evaluated] = [runtime, constant].map((source) =>
      prepare(pipeline(parse, typecheck).run(source).output),
    );
    const entry = running.interfaceOf();
    const job = generateJob(undefined, entry, seed);
    expect(findDifference(entry, running.run(job), evaluated.run(job)), `seed ${seed}:\n${constant}`).toBeUndefined();
    compared++;
  }
  expect(compared).toBeGreaterThanOrEqual(rejected);
});

test("a program with a mistake in its types is rejected", () => {
  for (const seed of seeds(100)) {
    const { source, mistake } = makeIllTyped(generateWgsl(seed), seed);
    const codes = errorsIn(source).map(({ code }) => code);
    expect(codes, `seed ${seed} has ${mistake}:\n${source}`).not.toEqual([]);
    expect(codes, `seed ${seed}:\n${source}`).not.toContain("syntax");
  }
});

test.each([
  ["declarations", DECLARATION_RULES],
  ["statements", STATEMENT_RULES],
])("a program is refused if and only if it breaks a rule for %s", (_, family) => {
  checkRules(family, 1, judgeAndTranslate);
});
