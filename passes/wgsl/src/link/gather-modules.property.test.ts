import fc from "fast-check";
import { compile } from "nanoshade";
import { seedsFor, wgslPrograms } from "nanoshade/testing";
import { expect, test } from "vitest";
import { declarationsOf, scatter } from "../../../../test/support/modules.ts";
import { wesl } from "./language.ts";

const { seed, runs: numRuns } = seedsFor({ runs: 15 });

test("a shader that is cut into modules links to its own declarations, and to none that it does not use", () => {
  const property = fc.property(wgslPrograms(), (source) => {
    const { root, modules } = scatter(source);
    const read = (path) => `${modules[path]}\nfn unused() { not_even_declared(); }`;
    const linked = declarationsOf(compile(root, { from: wesl, to: "wgsl", modules: read }).output);
    const whole = declarationsOf(compile(source, { to: "wgsl" }).output);
    expect(whole).toEqual(expect.arrayContaining(linked));
    expect(linked).toEqual(expect.arrayContaining(whole.filter((text) => /^@(compute|vertex|fragment)/.test(text))));
  });
  fc.assert(property, { seed, numRuns });
});

test("a shader is the same when each declaration is included twice, among conditions and macros", () => {
  const property = fc.property(wgslPrograms(), (source) => {
    const { output } = compile(source, { to: "wgsl" });
    const parts = declarationsOf(output);
    const root = parts
      .map((_, i) => `#include "${i}"\r\n#if NO\r\n?\r\n#else\r\n#include "${i}"\r\n#endif\r\n`)
      .join("");
    const include = (path) => `@if(NO) const gone = 1; @else ${parts[path].replaceAll(/\blet\b/g, "LET")}`;
    const linked = compile(root, { from: wesl, to: "wgsl", include, defines: { LET: "let", NO: false } });
    expect(linked.output).toBe(compile(output, { to: "wgsl" }).output);
  });
  fc.assert(property, { seed, numRuns });
});
