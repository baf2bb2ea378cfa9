import { checkPass } from "nanoshade/testing";
import { renameDeclarations } from "nanoshade/text";
import { expect, test } from "vitest";

/** So strict that nearly every name must change, and many collide. */
const legalName = (name) => (/^[A-Z](_\d+)?$/.test(name) ? name : /^[a-m]/.test(name) ? "A" : "N");

test("keeps the behaviour of its input, and leaves only legal and distinct names", () => {
  const report = checkPass(renameDeclarations({ legalName, allowsShadowing: true }), {
    runs: 20,
    effort: 0,
    prepare: [],
    also(_, { functions, overrides, globals, constants }) {
      const names = [...functions, ...overrides, ...globals, ...constants].map(({ name }) => name);
      expect([...new Set(names.map(legalName))]).toEqual(names);
    },
  });
  expect(report.agreed).toBeGreaterThan(0);
});
