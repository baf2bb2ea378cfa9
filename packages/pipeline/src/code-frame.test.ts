import { expect, test } from "vitest";
import { formatDiagnostics, locateProblem, makeSpan, SourceIndex } from "./index.ts";

function frame(source, word, options = {}) {
  const span = makeSpan(source.indexOf(word), source.indexOf(word) + word.length);
  const diagnostic = locateProblem({ severity: "error", code: "x", message: "bad", span }, new SourceIndex(source));
  return formatDiagnostics([diagnostic], { source, ...options });
}

test.each(["\n", "\r\n", "\r", "\u2028", "\u0085"])("counts %j as one line break", (lineBreak) => {
  expect(frame(`a${lineBreak}${lineBreak}let here;${lineBreak}`, "here", { file: "a.wgsl" })).toBe(
    "a.wgsl:3:5: error: bad\n 3 | let here;\n   |     ^^^^",
  );
});

test("lines the underline up after tabs and characters outside the BMP", () => {
  expect(frame("\t𐰓 here", "here")).toBe("1:5: error: bad\n 1 | \t𐰓 here\n   | \t  ^^^^");
});

test("shows only a window of a very long line", () => {
  const [, excerpt, underline] = frame(`${"a".repeat(5000)} here ${"b".repeat(5000)}`, "here").split("\n");
  expect(excerpt.length).toBeLessThan(130);
  expect(excerpt.indexOf("here")).toBe(underline.indexOf("^^^^"));
});

test("keeps a shader's control characters from the terminal, and colours on request", () => {
  expect(frame("here // \x1b[2J", "here")).not.toContain("\x1b");
  expect(frame("here", "here", { color: true })).toContain("\x1b[1;31merror\x1b[0m");
});
