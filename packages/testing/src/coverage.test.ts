import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as compiler from "@nanoshade/compiler";
import { isPass, leavesOf } from "@nanoshade/pipeline";
import { expect, test } from "vitest";
import { REPOSITORY_ROOT } from "../../../test/support/oracles.ts";
import { propertyTests } from "../../../test/support/property-tests.ts";

test("every exported pass is named in a property test that lies beside it", () => {
  // The tests of whole pipelines do not count: they could not say that a pass changed anything.
  const code = propertyTests()
    .filter((path) => !path.endsWith("/pipelines.property.test.ts"))
    .map((path) => readFileSync(join(REPOSITORY_ROOT, path), "utf8").replace(/^import [\s\S]*?;$/gm, ""));
  const mentioned = new Set(code.join(" ").match(/\w+/g));
  const exported = Object.entries(compiler.passes).filter(([, value]) => isPass(value));
  const groups = Object.entries(compiler).filter(
    ([, value]) => isPass(value) && value.from === value.to && value.from.name !== "WGSL",
  );
  const tested = new Set(
    [...exported, ...groups].flatMap(([name, pass]) => (mentioned.has(name) ? leavesOf(pass) : [])),
  );
  const untested = exported.filter(([, pass]) => leavesOf(pass).some((leaf) => !tested.has(leaf)));
  expect(exported.length).toBeGreaterThan(20);
  expect(untested.map(([name]) => name)).toEqual([]);
});
