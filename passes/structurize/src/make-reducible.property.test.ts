import { checkPass, generatedGraphs } from "@nanoshade/testing";
import { expect, test } from "vitest";
import { makeReducible } from "./index.ts";

test("keeps the behaviour of any graph", () => {
  const { changed, programs } = checkPass(makeReducible, { programs: generatedGraphs(), runs: 150 });
  expect(changed / programs).toBeGreaterThan(0.2);
});
