import { checkPass, generatedGraphs } from "@nanoshade/testing";
import { test } from "vitest";
import { expectValidWgsl, toLabelledTree } from "../../../test/support/control-flow.ts";
import { eliminateLabels } from "./index.ts";

test("keeps the behaviour of the labelled blocks that any graph gives", () => {
  checkPass(eliminateLabels, {
    programs: generatedGraphs({ maxBlocks: 32 }),
    prepare: [toLabelledTree],
    runs: 100,
    also: (_, tree) => expectValidWgsl(tree),
  });
});
