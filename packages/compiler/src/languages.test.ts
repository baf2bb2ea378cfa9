import * as nanoshade from "nanoshade";
import { compile, defineLanguage, definePass, optionIs, pipeline, pipelineFor, textLanguage } from "nanoshade";
import { graphLanguage, wgslLanguage } from "nanoshade/ir";
import { emitWgsl, linearize, parse, typecheck } from "nanoshade/passes";
import { spirv } from "nanoshade/spirv";
import { checkPass } from "nanoshade/testing";
import * as small from "nanoshade/wgsl";
import { expect, test } from "vitest";

const { wgsl } = small;
const SOURCE = "@compute @workgroup_size(1) fn main() { let a = 1 + 2; }";

/** It gives all that a Tree can hold, and makes no promise of it. */
const loose = defineLanguage({ programs: wgslLanguage, frontEnd: { read: pipeline(parse, typecheck) } });

const countText = textLanguage("Block count");
const count = defineLanguage({
  programs: countText,
  options: { prefix: optionIs.text },
  backEnd: {
    lower: nanoshade.lowerForSpirv,
    write: definePass({
      name: "count-blocks",
      from: graphLanguage,
      to: countText,
      run: ({ functions }, { options }) => `${options.prefix ?? ""}${functions[0].blocks.length}`,
    }),
  },
});

const named = { ...nanoshade };
const pairs = [wgsl, spirv].flatMap((from) => [wgsl, spirv].map((to) => ({ from, to })));

test.each(pairs)("the named pipelines from $from.name to $to.name are what compile runs", ({ from, to }) => {
  const name = `${from.id}To${to.id[0].toUpperCase()}${to.id.slice(1)}`;
  expect(named[name].name).toBe(pipelineFor({ from, to }).name);
  expect(named[`${name}Optimized`].name).toBe(pipelineFor({ from, to, optimize: true }).name);
});

test.each([wgsl, spirv])("a front end that is not strict can lead to $name", (to) => {
  const route = pipelineFor({ from: loose, to });
  expect(route.name).toContain("split-io-blocks");
  checkPass(route, { runs: 12, effort: 0, options: { relax: true } });
});

test("a back end that takes Graph gets one, optimized on request, with its own options", () => {
  const source = "@compute @workgroup_size(1) fn main() { var a = 1; if a > 0 { a++; } }";
  expect(compile(source, { to: count })).toEqual({ output: "3", diagnostics: [] });
  expect(compile(source, { to: count, optimize: true, prefix: "blocks: " }).output).toBe("blocks: 1");
  expect(pipelineFor({ from: wgsl, to: count }).passes).toContain(linearize);
});

test("nanoshade/wgsl gives what nanoshade does", () => {
  const options = { to: "wgsl", optimize: true, minify: true };
  expect(small.compile(SOURCE, options)).toEqual(compile(SOURCE, options));
  expect(small.compile(SOURCE, { to: spirv })).toEqual(compile(SOURCE, { to: "spirv" }));
  expect(small.check("fn f() { x; }")).toEqual(nanoshade.check("fn f() { x; }"));
  expect(small.reflect(SOURCE)).toEqual(nanoshade.reflect(SOURCE));
});

test.each([
  [() => compile(SOURCE, { to: count, prefix: 1 }), "'prefix' must be a string"],
  [() => compile(SOURCE, { to: "wgsl", prefix: "" }), "compile has no option 'prefix'"],
  [() => compile(SOURCE, { to: "glsl" }), `'to' must be "wgsl", "spirv" or a language`],
  [() => compile(SOURCE, { to: loose }), "WGSL has no back end"],
  [() => compile(SOURCE, { from: count, to: "wgsl" }), "Block count has no front end"],
  [() => compile(SOURCE, { from: spirv, to: "wgsl" }), "a shader must be SPIR-V in a Uint32Array"],
  [() => compile({ compute: SOURCE }, { from: wgsl, to: "wgsl" }), "stages in WGSL cannot be linked"],
  [() => compile({ compute: new Uint32Array(5) }, { to: count }), "stages cannot be linked into Block count"],
  [() => small.compile(SOURCE, { to: "spirv" }), `'to' must be "wgsl" or a language, such as one that you import`],
  [() => small.check(SOURCE, { from: loose }), "check from nanoshade/wgsl reads only WGSL"],
  [() => small.check(new Uint32Array(5)), "a shader must be a string of WGSL"],
  [() => defineLanguage({ programs: countText }), "needs a 'frontEnd', a 'backEnd' or both"],
  [() => defineLanguage({ programs: countText, backEnd: { emit: emitWgsl } }), "a back end has no field 'emit'"],
  [() => defineLanguage({ programs: countText, backEnd: { write: emitWgsl } }), "but goes from Tree to WGSL"],
])("a mistake is named: %#", (mistake, message) => {
  expect(mistake).toThrow(TypeError);
  expect(mistake).toThrow(message);
});

test.each([false, true])("a back end that takes Graph need not list what leads there (optimize: %s)", (optimize) => {
  const to = defineLanguage({ programs: countText, backEnd: { write: count.backEnd.write } });
  const source = "fn f(a: bool, b: bool) -> bool { var c = a; let p = &c; return *p && b; }";
  expect(Number(compile(source, { to, optimize }).output)).toBeGreaterThan(0);
});
