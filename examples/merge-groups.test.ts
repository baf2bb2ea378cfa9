import { wgslToWgsl } from "nanoshade";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import mergeGroups from "./merge-groups.ts";

test("numbers the slots from zero, and keeps a shared one shared", () => {
  const source = `
    @group(1) @binding(4) var a: sampler;
    @group(2) @binding(0) var b: sampler;
    @group(1) @binding(4) var c: sampler;`;
  const { output } = wgslToWgsl.insertBefore("emit-wgsl", mergeGroups).run(source, { verify: true });
  expect(output.match(/@group.*/g)).toEqual([
    "@group(0) @binding(0) var a: sampler;",
    "@group(0) @binding(1) var b: sampler;",
    "@group(0) @binding(0) var c: sampler;",
  ]);
});

test("a shader does the same once the host follows the moves", () => {
  checkPass(mergeGroups, { runs: 60 });
});
