import { check } from "nanoshade";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { checkRules } from "../../../../test/support/rules/notation.ts";
import { judgeWgsl } from "../../../../test/support/rules/verdicts.ts";
import { UNIFORMITY_RULES } from "../../../../test/support/rules/wgsl-uniformity.ts";
import { checkUniformity } from "./uniformity.ts";

const weights = { workgroupMemory: 6, subgroups: 3, derivatives: 3, earlyExits: 2 };

/** A barrier that stands in an entry point itself, before anything that could make it unreachable. */
const FIRST_BARRIER = /(@compute(?:(?!return|\n\})[\s\S])*?\n {2})(\w+Barrier\(\);)/;

test("uniformity accepts what is uniform by construction, and rejects it once a barrier depends on a private variable", () => {
  let mutants = 0;
  const report = checkPass(checkUniformity, {
    runs: 60,
    weights,
    mustChange: false,
    also({ source }) {
      if (!FIRST_BARRIER.test(source) || !source.includes("var<private> trace")) return;
      mutants++;
      const codes = check(source.replace(FIRST_BARRIER, "$1if trace == 0 { $2 }")).map(({ code }) => code);
      expect(codes).toContain("uniformity");
    },
  });
  expect(report).toMatchObject({ changed: 0, inconclusive: 0 });
  expect(mutants).toBeGreaterThan(0);
});

test("a collective call is refused if and only if a value that varies governs it", () => {
  checkRules(UNIFORMITY_RULES, 2, judgeWgsl);
});
