import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { store } from "../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { programsOf } from "../../../test/support/spirv-programs.ts";
import { mergeOverrideIds } from "./merge-override-ids.ts";

const programs = programsOf((draft) => {
  for (let position = 0; position < 6; position++) {
    const id = draft.random.below(2);
    const type = position === 0 || id === 0 ? "uint" : draft.random.pick(["uint", "int"]);
    const constant = draft.declare(`OpSpecConstant %${type} 5`);
    draft.note(`OpDecorate %${constant} SpecId ${position === 0 ? 1 : id}`);
    store(draft, position, draft.compute(`OpBitcast %uint %${constant}`));
  }
});

test("keeps the behaviour of its input", () => {
  checkPass(mergeOverrideIds, checkedOn(programs, 12, { relax: true }));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(mergeOverrideIds), checkedOn(programs, 12, { relax: true }));
});
