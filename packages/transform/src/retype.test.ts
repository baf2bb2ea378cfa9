import { f16, f32, relaxedPrecision, TreeModuleBuilder } from "@nanoshade/ir";
import { expect, test } from "vitest";
import { retype } from "./retype.ts";

test("keeps a variable relaxed, and shares the functions that do not use it", () => {
  const module = new TreeModuleBuilder();
  module.global("g", f32, { space: "private", relaxed: true });
  module.function("f", {}, () => {});
  const before = module.finish();
  const after = retype(before, (type) => (type === f32 ? f16 : undefined));
  expect(after.globals[0].symbol).toMatchObject({ type: { element: f16 } });
  expect(relaxedPrecision.get(after.globals[0].symbol)).toBe(true);
  expect(after.functions[0]).toBe(before.functions[0]);
});
