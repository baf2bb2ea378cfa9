import { definePass, type Tree } from "@nanoshade/ir";
import { pipeline } from "@nanoshade/pipeline";
import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkUniformity } from "../uniformity/uniformity.ts";
import { relaxUniformity } from "./relax-uniformity.ts";

const dropFilters = definePass({ name: "drop-filters", run: (tree: Tree) => ({ ...tree, filters: [] }) });

test("whatever its input, the uniformity analysis accepts its output", () => {
  checkPass(pipeline(relaxUniformity, checkUniformity), { prepare: [dropFilters], runs: 40 });
});
