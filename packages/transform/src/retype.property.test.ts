import { definePass, f16, f32, structOf } from "@nanoshade/ir";
import { check, pipeline, wgslToWgsl } from "nanoshade";
import { deferEarlyFailures, emitWgsl } from "nanoshade/passes";
import { checkPass, generateWgsl } from "nanoshade/testing";
import { expect, test } from "vitest";
import { retype } from "./retype.ts";

const retyping = (change, keepInterface) =>
  definePass({
    name: "retyping",
    introduces: ["early-failure", "local-declaration", "dynamic-value-index"],
    run: (tree) => retype(tree, change, {}, { keepInterface }),
  });

test("structures of another name hold the same values", () => {
  const renamed = (type) => (type.kind === "struct" && type.depth < 3 ? structOf("Other", type.members) : undefined);
  const pass = retyping((type) => (type.resultOf ? undefined : renamed(type)), true);
  expect(checkPass(pass, { runs: 15, effort: 0, weights: { structs: 3, bufferViews: 0 } }).agreed).toBeGreaterThan(0);
});

test.each([
  [f32, f16],
  [f16, f32],
])("a shader stays valid with another float (%#)", (from, to) => {
  const pass = retyping((type) => (type === from ? to : undefined), true);
  const route = wgslToWgsl.insertBefore(emitWgsl, pipeline(pass, deferEarlyFailures));
  for (let seed = 0; seed < 15; seed++) {
    const { output } = route.run(generateWgsl(seed, { weights: { f16: 2 } }), { verify: true });
    expect(
      check(output).filter(({ severity }) => severity === "error"),
      `seed ${seed}`,
    ).toEqual([]);
  }
});
