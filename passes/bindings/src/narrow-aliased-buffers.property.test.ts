import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { buffer, store } from "../../../test/support/guarantees.ts";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { programsOf } from "../../../test/support/spirv-programs.ts";
import { narrowAliasedBuffers } from "./narrow-aliased-buffers.ts";

const programs = programsOf((draft) => {
  const views = [1, 2, 3].map((binding) => buffer(draft, binding, "Aliased"));
  for (const [i, view] of views.entries())
    store(draft, i, draft.compute(`OpLoad %uint %${view(draft.random.below(4))}`));
  if (draft.random.chance(0.5)) draft.act(`OpStore %${views[0](0)} %uint_1`);
});

test("keeps the behaviour of its input", () => {
  checkPass(narrowAliasedBuffers, checkedOn(programs, 12, { relax: true }));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(narrowAliasedBuffers), checkedOn(programs, 12, { relax: true }));
});
