import { expect, test } from "vitest";
import { makeSpan, pipeline, SourceError, SourceIndex } from "./index.ts";

const at = (offset) => makeSpan(offset, offset + 1);

test("each offset of each file, its end included, comes back as its own place", () => {
  const files = ["a\nb", "", "\r\n", "", "c"].map((text, i) => ({ file: `f${i}`, text }));
  const index = new SourceIndex();
  const starts = files.map((file) => index.add(file));
  for (const each of [index, new SourceIndex(index.files)]) {
    for (const [i, { file, text }] of files.entries()) {
      for (let offset = 0; offset <= text.length; offset++)
        expect(each.locate(at(starts[i] + offset))).toMatchObject({ file, offset });
    }
  }
  expect(index.locate(at(2))).toEqual({ file: "f0", line: 2, column: 1, offset: 2 });
});

test("a file is added once, and a name stands for one text", () => {
  const index = new SourceIndex("main");
  expect([1, 2].map(() => index.add({ file: "a", text: "x" }))).toEqual([5, 5]);
  expect(() => index.add({ file: "a", text: "y" })).toThrow("two different files are named 'a'");
  expect(new SourceIndex(index.files).locate(at(1))).toStrictEqual({ line: 1, column: 2, offset: 1 });
});

test("a front end can add files as it goes, and later passes find them", () => {
  const language = (name, source) => ({ name, facts: {}, print: String, source });
  const [text, read] = [language("Text", (source) => source), language("Read", ({ source }) => source)];
  const pass = (name, from, to, transform) => ({
    name,
    summary: "",
    from,
    to,
    requires: [],
    removes: [],
    introduces: [],
    transform,
  });
  const include = pass("include", text, read, (_, context) => {
    const span = at(context.sources.add({ file: "lib.h", text: "\n oops" }) + 2);
    context.report({ severity: "warning", code: "early", message: "early", span });
    return { source: context.sources.files, span };
  });
  const refuse = pass("refuse", read, read, ({ span }) => {
    throw new SourceError("late", "late", span);
  });
  expect(pipeline(include).run("#include").diagnostics).toMatchObject([{ file: "lib.h", line: 2, column: 2 }]);
  expect(() => pipeline(include, refuse).run("#include")).toThrow("lib.h:2:2: late");
});
