import { FACTS, make, rewrite } from "@nanoshade/ir";
import { CompositionError, definePass, PassError, pipeline, wgslToTree, wgslToWgsl } from "nanoshade";
import { deferEarlyFailures, emitSpirv, keepKills, readSpirv } from "nanoshade/passes";
import { describe, expect, test } from "vitest";
import { killingPrograms } from "../../../../test/support/guarantees.ts";
import { READ_FROM_WGSL } from "../facts.ts";
import { emitMinifiedWgsl, emitWgsl } from "./emit-wgsl.ts";

const bringing = (fact) => definePass({ name: "mine", introduces: [fact], run: (tree) => tree });
const HARMLESS = [...READ_FROM_WGSL, "aliased-argument", "irreducible-loop"];

describe.each([emitWgsl, emitMinifiedWgsl])("$name", (emitter) => {
  test.each(["foreign-builtin", ...Object.keys(FACTS)].filter((fact) => !HARMLESS.includes(fact)))(
    "cannot follow %s",
    (fact) => {
      const compose = () => pipeline(bringing(fact), emitter);
      expect(compose).toThrow(CompositionError);
      expect(compose).toThrow("it comes from 'mine'");
    },
  );
});

const replacing = (from, to) =>
  rewrite({ constant: (node, b) => (node.op.value === from ? b.constant(node.type, to) : undefined) });
const inlinesLets = rewrite({ value: (node, b) => (node.op.name === "big" ? b.constant(node.type, 3e38) : undefined) });

describe.each([
  ["a division by zero", "fn f(g: u32) -> u32 { return g / 7u; }", replacing(7, 0)],
  ["a long shift", "fn f(g: u32) -> u32 { return g << 7u; }", replacing(7, 32)],
  ["an index out of bounds", "fn f(g: array<u32, 8>) -> u32 { return g[7]; }", replacing(7, 8)],
  ["an overflow", "fn f(big: f32) -> f32 { return (big + 1) * 2; }", inlinesLets],
])("a pass that writes %s", (_, source, run) => {
  const silent = wgslToWgsl.insertBefore(emitWgsl, definePass({ name: "mine", run }));

  test("stops the emitter, and is named under verify", () => {
    expect(() => silent.run(source)).toThrow(PassError);
    expect(() => silent.run(source)).toThrow("add 'defer-early-failures'");
    expect(() => silent.run(source, { verify: true })).toThrow(
      "pass 'mine' does not say that it introduces 'invalid-constant'",
    );
  });

  test("gives valid WGSL once it says so and the remover follows", () => {
    const honest = definePass({ name: "mine", introduces: ["early-failure"], run });
    const { output } = pipeline(wgslToTree, honest, deferEarlyFailures, emitWgsl).run(source, { verify: true });
    expect(() => wgslToTree.run(output)).not.toThrow();
  });
});

test("a pass that makes two arguments alias is named", () => {
  const source =
    "fn add(a: ptr<function, u32>, b: ptr<function, u32>) { *a += *b; } fn f() { var x = 1u; var y = 2u; add(&x, &y); }";
  const run = rewrite({ call: ({ op, args }, b) => b.call(op, [args[0], args[0]]) });
  expect(() =>
    wgslToWgsl.insertBefore(emitWgsl, definePass({ name: "mine", run })).run(source, { verify: true }),
  ).toThrow("pass 'mine' does not say that it introduces 'conflicting-alias'");
});

test("neither emitter takes a kill that has become a statement", () => {
  expect(() => pipeline(keepKills, emitSpirv)).toThrow("it comes from 'keep-kills'");
  const graph = pipeline(readSpirv, keepKills).run(killingPrograms.generate(0).program).output;
  expect(FACTS["kill-statement"].holds(graph)).toBe(true);
  const run = rewrite({ discard: ({ span }) => make.statement("discard", "kill", [], span) });
  const kills = wgslToWgsl.insertBefore(emitWgsl, definePass({ name: "mine", run }));
  expect(() => kills.run("fn f(a: bool) { loop { if a { discard; } break; } }")).toThrow("ends the invocation");
});

test.each([
  ["override n: u32; fn f(x: u32) -> u32 { return x / n; }", "x / n"],
  ["fn f(x: f32) -> f32 { return x * -0.0; }", "-0.0"],
  ["var<private> g: u32; fn put(p: ptr<private, u32>) { *p = 1; } fn f() { put(&g); }", "(&g)"],
  [
    "fn sum(a: ptr<function, u32>, b: ptr<function, u32>) -> u32 { return *a + *b; } fn f() { var x = 1u; _ = sum(&x, &x); }",
    "(&x, &x)",
  ],
  ["override bits: u32; var<private> g = bitcast<f32>(bits);", "bitcast<f32>(bits)"],
])("valid source is printed as it is written: %s", (source, part) => {
  expect(wgslToWgsl.run(source, { verify: true }).output).toContain(part);
});
