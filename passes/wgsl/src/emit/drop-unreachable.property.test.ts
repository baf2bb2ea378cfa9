import { pipeline } from "@nanoshade/pipeline";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";
import { dropUnreachable } from "./drop-unreachable.ts";

test("drop-unreachable keeps what a program computes, and leaves nothing for a second run", () => {
  const report = checkPass(dropUnreachable, {
    runs: 25,
    prepare: [],
    also: (_, output) => expect(pipeline(dropUnreachable).run(output).output).toBe(output),
  });
  expect(report.agreed).toBeGreaterThan(0);
});
