import { structOf, u32 } from "@nanoshade/ir";
import { expect, test } from "vitest";
import { memberNamesOf, Names } from "./names.ts";

const legalName = (name) => name.replace(/\W/g, "_").replace(/_+/g, "_");

test.each([
  [true, "x"],
  [false, "x_1"],
])("if a language allows shadowing (%s), an inner x is %s", (allowsShadowing, name) => {
  const names = new Names({ legalName, allowsShadowing });
  names.declare({}, "x", true);
  names.enterScope();
  expect(names.declare({}, "x", true)).toBe(name);
});

test("members are legal and distinct, even once they are numbered", () => {
  const struct = structOf(
    "S",
    ["a.", "a-", "b"].map((name) => ({ name, type: u32 })),
  );
  expect(memberNamesOf(struct, { legalName, allowsShadowing: true })).toEqual(["a_", "a_1", "b"]);
});
