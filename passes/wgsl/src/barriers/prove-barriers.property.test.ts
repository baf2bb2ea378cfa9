import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { BARRIER, buffer, load, store, when } from "../../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../../test/support/legalize.ts";
import { checkRules } from "../../../../test/support/rules/notation.ts";
import { BARRIER_RULES } from "../../../../test/support/rules/spirv-barriers.ts";
import { judgeByRunning } from "../../../../test/support/rules/spirv-verdicts.ts";
import { programsOf } from "../../../../test/support/spirv-programs.ts";
import { proveBarriers } from "./prove-barriers.ts";

const programs = programsOf((draft) => {
  const bounds = buffer(draft, 1);
  const kept = (storage) => () => {
    const variable = draft.declare(`OpVariable %_ptr_${storage}_uint ${storage}`);
    draft.act(`OpStore %${variable} %${draft.index(2)}\n${BARRIER}`);
    return draft.compute(`OpLoad %uint %${variable}`);
  };
  const reads = [
    kept("Private"),
    kept("Workgroup"),
    () => load(draft, 1),
    () => draft.compute(`OpLoad %uint %${bounds(0)}`),
  ];
  for (let i = 2; i < 5; i++) {
    when(draft, draft.random.pick(reads), () => {
      draft.act(BARRIER);
      store(draft, i);
    });
  }
});

test("keeps the behaviour of its input", () => {
  checkPass(proveBarriers, checkedOn(programs, 12, { relax: true }));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(proveBarriers), checkedOn(programs, 12, { relax: true }));
});

test("a barrier is refused if and only if it is not uniform, and otherwise keeps its behaviour", () => {
  checkRules(BARRIER_RULES, 1, judgeByRunning);
});
