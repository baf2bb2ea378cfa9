import { hoistLocals } from "@nanoshade/hoist-locals";
import { checkPass, generatedGraphs } from "@nanoshade/testing";
import { parse, typecheck } from "@nanoshade/wgsl";
import { test } from "vitest";
import { expectValidWgsl, toLabelledTree } from "../../../test/support/control-flow.ts";
import { eliminateLabels, placeLocals } from "./index.ts";

test.each([
  ["with labelled blocks", [toLabelledTree]],
  ["without", [toLabelledTree, eliminateLabels]],
])("keeps the behaviour of structurized graphs, %s", (_, prepare) => {
  checkPass(placeLocals, { programs: generatedGraphs(), prepare, runs: 60 });
});

test("undoes hoist-locals, and gives valid WGSL", () => {
  checkPass(placeLocals, {
    prepare: [parse, typecheck, hoistLocals],
    runs: 40,
    also: (_, tree) => expectValidWgsl(tree),
  });
});
