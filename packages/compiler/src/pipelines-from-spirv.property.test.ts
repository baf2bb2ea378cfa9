import { disassemble } from "nanoshade/spirv";
import { checkPass } from "nanoshade/testing";
import { describe, expect, test } from "vitest";
import { GUARANTEE_SOURCES } from "../../../test/support/guarantees.ts";
import { checkedOn } from "../../../test/support/legalize.ts";
import { lostPromises, promisesOf } from "../../../test/support/promises.ts";
import { checkRules } from "../../../test/support/rules/notation.ts";
import { CONTROL_RULES } from "../../../test/support/rules/spirv-control.ts";
import { judgeByRunning } from "../../../test/support/rules/spirv-verdicts.ts";
import { requireDeclaredNeeds } from "../../../test/support/spirv-needs.ts";
import { spirvToSpirv, spirvToSpirvOptimized, spirvToWgsl, spirvToWgslOptimized } from "./index.ts";

function keepsPromises(input, output) {
  expect(lostPromises(input, output)).toEqual([]);
  requireDeclaredNeeds(output);
  // A kill that is never reached may go, but none may become a demotion.
  expect(disassemble(output)).not.toContain("OpDemoteToHelperInvocation");
}

describe.each(Object.entries(GUARANTEE_SOURCES))("on %s,", (_, programs) => {
  test.each([
    ["SPIR-V", spirvToSpirv],
    ["optimized SPIR-V", spirvToSpirvOptimized],
  ])("%s behaves as its source does, and asks for all that it did", (_, pass) => {
    checkPass(pass, { programs, runs: 8, inputs: 1, also: keepsPromises });
  });
});

// Under `relax`, aliased buffers come apart and the defaults of one id are merged, and so results may change.
const { aliasingPrograms, sharedIdPrograms, ...portable } = GUARANTEE_SOURCES;

describe.each(Object.entries(portable))("on %s,", (_, programs) => {
  test.each([
    ["WGSL", spirvToWgsl],
    ["optimized WGSL", spirvToWgslOptimized],
  ])("%s behaves as its source does", (_, pass) => {
    checkPass(pass, checkedOn(programs, 4, { relax: true }));
  });
});

test("the programs ask for each kind of thing", () => {
  const asked = Object.values(GUARANTEE_SOURCES).flatMap((source) =>
    Array.from({ length: 8 }, (_, seed) => promisesOf(source.generate(seed).program)).flat(),
  );
  const kinds = ["NoContraction", "fence", "barrier", "OpAtomicStore: scope", "Volatile", "Coherent", "Aliased"];
  kinds.push("OpMemoryModel Logical Vulkan", "MakePointerVisible", "mode Depth", "SpecId 7", "Invariant", "Sample");
  expect(kinds.filter((kind) => !asked.some((promise) => promise.startsWith(kind)))).toEqual([]);
});

test("conditions and loads between barriers keep their behaviour, however they are spelled", () => {
  checkRules(CONTROL_RULES, 2, judgeByRunning);
});
