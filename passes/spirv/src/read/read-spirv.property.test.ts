import { assemble } from "@nanoshade/spirv-format";
import { checkPass, seedsFor } from "@nanoshade/testing";
import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { checkedOn } from "../../../../test/support/legalize.ts";
import { checkRules } from "../../../../test/support/rules/notation.ts";
import { IMAGE_RULES } from "../../../../test/support/rules/spirv-images.ts";
import { MODULE_RULES } from "../../../../test/support/rules/spirv-modules.ts";
import { EXTENSION_RULES, VALUE_RULES } from "../../../../test/support/rules/spirv-values.ts";
import { judgeByRunning, judgePort } from "../../../../test/support/rules/spirv-verdicts.ts";
import { assemblyOf } from "../../../../test/support/spirv-fixture.ts";
import { operationPrograms } from "../../../../test/support/spirv-operations.ts";
import { interfacePrograms, layoutPrograms } from "../../../../test/support/spirv-programs.ts";
import { readSpirv } from "./read-spirv.ts";

test.each([
  ["arithmetic", operationPrograms(), 60],
  ["layouts", layoutPrograms, 12],
  ["interfaces", interfacePrograms, 12],
])("keeps the behaviour of foreign %s", (_, programs, runs) => {
  checkPass(readSpirv, checkedOn(programs, runs));
});

test("instructions that mean nothing change nothing, and a module needs no entry point", () => {
  const { seed: first, runs } = seedsFor({ runs: 4 });
  const port = (text) => compile(assemble(`; Version: 1.3\n${text}`), { to: "wgsl", relax: true }).output;
  for (let seed = first; seed < first + runs; seed++) {
    const text = assemblyOf(operationPrograms().fixtureOf(seed));
    let notes = 0;
    const noted = text
      .replace("%glsl =", '%notes = OpExtInstImport "NonSemantic.Notes"\n$&')
      .replace(
        /^OpStore (%\w+).*/gm,
        (store, id) => `%note${notes++} = OpExtInst %void %notes 1 ${id}\nOpNop\nOpNoLine\n${store}`,
      );
    const anonymous = (source) => source.replace(/\d+\b/g, "");
    expect(anonymous(port(noted)), `seed ${seed}`).toBe(anonymous(port(text)));
    expect(port(text.replace(/^Op(EntryPoint|ExecutionMode) .*/gm, "")), `seed ${seed}`).toContain("fn main()");
  }
});

test("keeps the behaviour of compiled WGSL", () => {
  checkPass(readSpirv, { runs: 12 });
});

test.each([
  ["values", VALUE_RULES],
  ["images", IMAGE_RULES],
  ["modules", MODULE_RULES],
])("a module is refused if and only if it breaks a rule for %s, and otherwise keeps its behaviour", (_, family) => {
  checkRules(family, 1, judgeByRunning);
});

test("the instructions of extensions are refused if and only if they are malformed", () => {
  checkRules(EXTENSION_RULES, 1, judgePort);
});
