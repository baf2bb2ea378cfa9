import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { programsOf } from "../../../test/support/spirv-programs.ts";
import { separateOverrideIds } from "./separate-override-ids.ts";

const programs = programsOf((draft) => {
  for (let position = 0; position < 6; position++) {
    const constant = draft.declare(`OpSpecConstant %uint ${position + 10}`);
    draft.note(`OpDecorate %${constant} SpecId ${draft.random.pick([0, 1, 70000])}`);
    draft.act(`OpStore %${draft.word(position)} %${constant}`);
  }
});

test("keeps the behaviour of its input", () => {
  checkPass(separateOverrideIds, checkedOn(programs, 12, { relax: true }));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(separateOverrideIds), checkedOn(programs, 12, { relax: true }));
});
