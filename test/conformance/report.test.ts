import { describe, expect, it } from "vitest";
import { EXCUSES } from "./excuses.ts";
import { inconclusive } from "./inconclusive.ts";
import { formatCauses, formatSummary, resultOf } from "./report.ts";

describe("the conformance report", () => {
  it("groups failures that differ only in places, numbers and names", () => {
    const failures = [
      { id: "c", message: "pass 'hoist' failed", detail: "" },
      { id: "a", message: "3:14: 'x' is not a vec3<f32> of 4 bytes", detail: "more" },
      { id: "b", message: "9:1: 'y' is not a vec3<f32> of 16 bytes", detail: "" },
    ];
    expect(formatCauses(resultOf("set:route", 9, failures, 0), false).split("\n")).toEqual([
      "set:route",
      "      2 '…' is not a vec3<f32> of N bytes",
      "          e.g. a",
      "            3:14: 'x' is not a vec3<f32> of 4 bytes",
      "            more",
      "      1 pass 'hoist' failed",
      "          e.g. c",
      "",
    ]);
  });

  it("excuses an oracle's fault only for its own suite and symptom", () => {
    const [{ suite, id, symptom }] = EXCUSES;
    const failedCount = (name: string, detail: string): number =>
      resultOf(name, 1, [{ id, message: "wrong result", detail }], 0).failed.length;
    expect([failedCount(suite, symptom), failedCount(suite, "other"), failedCount("other", symptom)]).toEqual([
      0, 1, 1,
    ]);
  });

  it("counts inconclusive cases apart, until there are too many of them", () => {
    const result = (suite: string, total: number) =>
      resultOf(suite, total, [{ id: "a", message: inconclusive("no fuel").message, detail: "" }], 0);
    expect(formatSummary([result("generated:gpu", 40)])).toMatch(/ 39 \| +97.5% \| +0 \| +1 \(2.5%\) /);
    expect(result("generated:gpu", 20).failed).toHaveLength(1);
    expect(result("set:route", 1000).failed).toHaveLength(1);
  });

  it("never rounds a score up to 100%", () => {
    const result = resultOf("set:route", 100_000, [{ id: "a", message: "wrong", detail: "" }], 0);
    expect(formatSummary([result])).toContain(" 99.9% ");
  });
});
