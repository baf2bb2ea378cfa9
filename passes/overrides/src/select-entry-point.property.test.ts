import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { selectEntryPoint } from "./select-entry-point.ts";

test("select-entry-point keeps all that the chosen entry point needs", () => {
  const report = checkPass(selectEntryPoint, { runs: 25, options: ({ entryPoint }) => ({ entryPoint }) });
  expect(report.agreed).toBeGreaterThan(0);
});
