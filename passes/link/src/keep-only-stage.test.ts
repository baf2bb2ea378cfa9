import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { block, linkedText, pairOf, specConstant } from "../../../test/support/linking.ts";
import { keepOnlyStage } from "./keep-only-stage.ts";

const pair = pairOf([block("push", "PushConstant"), specConstant("a", 1)], []);

test("drops the other stage, but not its overrides", () => {
  expect(linkedText(keepOnlyStage, pair, { onlyStage: "fragment" })).toMatchInlineSnapshot(`
    "
    @id(0) override a: u32 = 1u;

    @fragment
    fn main() {
    }
    "
  `);
});

test("the result lists only the stage's own bindings, and its own name", () => {
  const only = (onlyStage) => compile(pair, { to: "wgsl", onlyStage });
  expect(only("vertex")).toMatchObject({ bindings: [{ name: "push" }], renamed: [] });
  expect([only("fragment").bindings, only("fragment").entryPoints]).toEqual([[], { fragment: "main" }]);
});
