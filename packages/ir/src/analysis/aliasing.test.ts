import { loadFunction } from "nanoshade";
import { aliasingOf, make } from "nanoshade/ir";
import { seedsFor } from "nanoshade/testing";
import { expect, test } from "vitest";
import { formsOf } from "../../../../test/support/forms.ts";
import { Random } from "../../../testing/src/index.ts";
import { walkAll } from "./call-graph.ts";

const DECLARATIONS = `
  struct S { a: array<u32, 3>, b: array<u32, 3>, c: u32 }
  struct Open { c: u32, a: array<u32> }
  var<private> s: S;
  var<private> t: S;
  @group(0) @binding(0) var<storage, read_write> w: Open;
  @group(0) @binding(1) var<storage> r: S;
  @group(0) @binding(2) var<uniform> u: u32;`;

/** For each `==` between two loads, how their pointers compare. */
function answersIn(module) {
  const answers = [];
  for (const fn of module.functions) {
    walkAll(fn, ({ kind, op, args }) => {
      if (kind === "builtin" && op.name === "==")
        answers.push(aliasingOf(module).between(args[0].args[0], args[1].args[0]));
    });
  }
  return answers;
}

test.each([
  ["_ = s.c == t.c;", "no"],
  ["_ = s.a[i] == s.b[i];", "no"],
  ["_ = s.a[i] == s.a[i];", "must"],
  ["let k = i + 1; _ = s.a[k - 1] == s.a[i];", "must"],
  ["_ = s.a[i] == s.a[i + 1];", "may"],
  ["var k = i; let p = &s.a[k]; k++; _ = *p == s.a[k];", "may"],
  ["var k = i; let p = &s.a[k]; k++; _ = *p == *p;", "must"],
  ["_ = w.a[0] == w.a[1];", "may"],
  ["_ = w.c == r.c;", "no"],
  ["_ = u == r.c;", "may"],
  ["g(&s.a, &s.b); g(&t.a, &s.a);", "no"],
  ["g(&s.a, &s.a); g(&t.b, &t.b);", "must"],
  ["g(&s.a, &s.a); g(&s.a, &s.b);", "may"],
])("%s: %s", (body, alias) => {
  const helper = body.startsWith("g")
    ? "fn g(p: ptr<private, array<u32, 3>>, q: ptr<private, array<u32, 3>>) { _ = p[1] == q[1]; }"
    : "";
  const { tree, graph } = formsOf(`${DECLARATIONS} ${helper}
    @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) { ${body} }`);
  expect([...answersIn(tree), ...answersIn(graph)]).toEqual([alias, alias]);
});

test("the parameter of a function that anyone may call can be any variable but the function's own", () => {
  const source = `${DECLARATIONS} fn f(p: ptr<private, u32>, q: ptr<function, u32>) { var x = 0u; _ = *p == s.c; _ = *q == x; _ = *p == *q; }`;
  expect(answersIn(formsOf(source).tree)).toEqual(["may", "no", "no"]);
});

test("buffers may be the same if they share a binding, or if SPIR-V marks both", () => {
  const { tree } = formsOf(DECLARATIONS);
  const between = (change) => {
    const globals = tree.globals.slice(2, 4).map((global) => ({ ...global, ...change(global) }));
    return aliasingOf({ ...tree, globals }).between(...globals.map(({ symbol }) => make.use(symbol)));
  };
  expect(between(() => ({}))).toBe("no");
  expect(between(() => ({ binding: 0 }))).toBe("may");
  expect(between(({ symbol }) => ({ symbol: symbol.with({ sharing: { aliased: "marked" } }) }))).toBe("may");
  expect(() => aliasingOf(tree).between(make.load(make.use(tree.globals[0].symbol)))).toThrow("needs pointers");
});

/** Every word holds a number of its own, so two loads are equal only if they are from one place. */
function randomShader(random) {
  let count = 0;
  const index = () => random.pick(["0", "1", "2", "i", "i", "i + 1", "j", "k", "k - 1", "m"]);
  const list = (own) => random.pick(["s.a", "s.b", "t.a", ...own, ...own]);
  const word = (own) =>
    random.pick([`${list(own)}[${index()}]`, `${list(own)}[${index()}]`, `w.a[${index()}]`, "s.c", "w.c", "*held"]);
  const body = (own, callee) => {
    const call = () => `${callee}(&${list(own)}, &${list(own)}, ${random.pick(["i, j", "j, i", "i, i"])});`;
    const compare = () => `seen[${count++}] |= select(1u, 2u, ${word(own)} == ${word(own)});`;
    const calls = callee ? Array.from({ length: random.between(1, 2) }, call) : [];
    const start = `let k = i + 1; var m = j; let held = &${list(own)}[${index()}]; m++;`;
    return `${start} ${Array.from({ length: 6 }, compare).join(" ")} ${calls.join(" ")}`;
  };
  const parameters = "p: ptr<private, array<u32, 3>>, q: ptr<private, array<u32, 3>>, i: u32, j: u32";
  return `${DECLARATIONS}
    var<private> seen: array<u32, 18>;
    fn inner(${parameters}) { ${body(["(*p)", "(*q)"])} }
    fn outer(${parameters}) { ${body(["(*p)", "(*q)"], "inner")} }
    @fragment fn main(@location(0) @interpolate(flat) i: u32, @location(1) @interpolate(flat) j: u32) { ${body([], "outer")} }`;
}

test("agrees with the interpreter on random pointers", () => {
  const { seed, runs } = seedsFor({ runs: 40 });
  const counts = { no: 0, may: 0, must: 0 };
  for (let run = seed; run < seed + runs; run++) {
    const source = randomShader(new Random(run));
    const { tree, graph } = formsOf(source);
    const [s, t] = [10, 20].map((n) => ({ a: [n, n + 1, n + 2], b: [n + 3, n + 4, n + 5], c: n + 6 }));
    const variables = { s, t, w: { c: 30, a: [31, 32, 33].slice(run % 3) }, seen: undefined };
    const main = loadFunction(tree, "main", { variables });
    for (let i = 0; i < 16; i++) main(i >> 2, i & 3);
    for (const answers of [answersIn(tree), answersIn(graph)]) {
      for (const [i, alias] of answers.entries()) {
        counts[alias]++;
        if (alias !== "may") expect(variables.seen[i], `${i} in ${source}`).toBe(alias === "no" ? 1 : 2);
      }
    }
  }
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(runs);
});
