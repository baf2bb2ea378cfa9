import { checkPass, generatedGraphs } from "@nanoshade/testing";
import { parse, typecheck } from "@nanoshade/wgsl";
import { test } from "vitest";
import { expectValidWgsl, forgetNames, toLabelledTree } from "../../../test/support/control-flow.ts";
import { nestExpressions } from "./index.ts";

test("keeps the behaviour of structurized graphs", () => {
  checkPass(nestExpressions, { programs: generatedGraphs(), prepare: [toLabelledTree], runs: 100 });
});

test("keeps WGSL programs valid, and their behaviour", () => {
  checkPass(nestExpressions, {
    prepare: [parse, typecheck, forgetNames],
    runs: 40,
    also: (_, tree) => expectValidWgsl(tree),
  });
});
