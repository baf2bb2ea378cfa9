import { hoistLocals } from "@nanoshade/hoist-locals";
import { lowerShortCircuit } from "@nanoshade/lower-short-circuit";
import { pipeline } from "@nanoshade/pipeline";
import { checkPass, generatedGraphs } from "@nanoshade/testing";
import { test } from "vitest";
import { toLabelledTree } from "../../../test/support/control-flow.ts";
import { flatten, unflatten } from "./passes.ts";

const thereAndBack = pipeline(flatten, unflatten);

test("keeps the behaviour of WGSL programs", () => {
  checkPass(thereAndBack, { runs: 40 });
});

test("keeps the behaviour of structurized graphs, labelled blocks and all", () => {
  const prepare = [toLabelledTree, lowerShortCircuit, hoistLocals];
  checkPass(thereAndBack, { programs: generatedGraphs(), prepare, runs: 60 });
});
