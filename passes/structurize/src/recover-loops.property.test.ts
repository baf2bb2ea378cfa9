import { checkPass } from "@nanoshade/testing";
import { parse, typecheck } from "@nanoshade/wgsl";
import { test } from "vitest";
import { expectValidWgsl, toGraph, toLabelledTree } from "../../../test/support/control-flow.ts";
import { eliminateLabels, recoverLoops } from "./index.ts";

test("keeps the behaviour of structurized loops", () => {
  checkPass(recoverLoops, {
    prepare: [parse, typecheck, toGraph, toLabelledTree, eliminateLabels],
    runs: 40,
    also: (_, tree) => expectValidWgsl(tree),
  });
});
