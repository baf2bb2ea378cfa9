import { loadFunction, RunError } from "nanoshade";
import { loopsOf, rewriteBlock, tripCountOf, walk } from "nanoshade/ir";
import { seedsFor } from "nanoshade/testing";
import { expect, test } from "vitest";
import { formsOf } from "../../../../../test/support/forms.ts";
import { Random } from "../../../../testing/src/index.ts";

/** For the outermost loop of `f`, in each form. A loop that never goes back is no loop in a Graph. */
function countsIn(forms) {
  return Object.values(forms).flatMap(({ functions }) => {
    const fn = functions.at(-1);
    const loops = fn.blocks ? loopsOf(fn).all.filter(({ header }) => header <= 1) : [];
    if (fn.body) walk(fn.body, (node) => node.kind === "loop" && loops.push(node));
    return loops.slice(-1).map((loop) => tripCountOf(fn, loop));
  });
}

const countsOf = (body) =>
  countsIn(formsOf(`fn bump(p: ptr<function, i32>) { *p += 1; } fn f(n: i32) { var sum = 0; ${body} }`));

test.each([
  ["for (var i = 0; i < 4; i++) {}", 4, 4],
  ["for (var i = 10; i >= -3; i -= 5) {}", 3, 3],
  ["for (var i = 7; 3 < i; i--) { if n > i { continue; } sum += i; }", 4, 4],
  ["for (var i = 0u; i < 4000000000u; i += 3) {}", 1333333334, 1333333334],
  ["for (var i = 3u; i >= 0u; i--) {}", Infinity, Infinity],
  ["for (var i = 1u; i != 0u; i += 2) {}", Infinity, Infinity],
  ["for (var i = 0u; i != 1u; i += 3) {}", 2863311531, 2863311531],
  ["for (var i = 2147483646; i > 0; i++) {}", 2, 2],
  ["for (var i = 256u; i > 0; i >>= 1) {}", 9, 9],
  ["for (var x = 0.0; x < 2.0; x += 0.25) {}", 8, 8],
  ["for (var x = 0.0; x < 1.0; x += 0.1) {}", undefined, Infinity],
  ["var i = 0; loop { continuing { i++; break if i == 4; } }", 3, 3],
  ["var i = 0; loop { if i < 5 { if i == 3 { break; } continue; } else { break; } continuing { i++; } }", 3, 3],
  ["for (var i = 0; i < 9 && i != 5; i++) {}", 5, 5],
  ["for (var i = 0; i < 100000 && i < n; i++) {}", undefined, 100000],
  ["for (var i = 0; i < 9; i++) { if i == n { return; } }", undefined, 9],
  ["for (var i = 0; i < 9; i++) { switch n { case 1 { break; } default {} } for (;;) { break; } }", 9, 9],
  ["for (var i = 0; i < 9; i++) { if n > 0 { i--; } }", undefined, Infinity],
  ["for (var i = 0; i < 9; i++) { bump(&i); }", undefined, Infinity],
])("%s makes %s trips, and at most %s", (body, exact, atMost) => {
  expect(countsOf(body)).toMatchObject(Array(3).fill({ exact, atMost }));
});

test("gives the counter, even where the bound is not known", () => {
  const counter = { symbol: { name: "i" }, start: 9, step: -2 };
  expect(countsOf("for (var i = 9; i > n; i -= 2) {}")).toMatchObject(Array(3).fill({ exact: undefined, counter }));
});

test("knows the copy that a rule is given, and refuses another function's loop", () => {
  const [other, fn] = formsOf("fn g() { loop { break; } } fn f() { for (var i = 0; i < 3; i++) { _ = i; } }").tree
    .functions;
  const counts = [];
  rewriteBlock(fn.body, { evaluate: () => [], loop: (loop) => void counts.push(tripCountOf(fn, loop).exact) });
  expect(counts).toEqual([3]);
  expect(() => tripCountOf(fn, other.body.args[0])).toThrow("not given one of the loops of 'f'");
});

function randomLoop(random) {
  const type = random.pick(["i32", "u32"]);
  const edge = () => random.pick([0, 0, 0, 2 ** 31, random.word()]);
  const number = (near = edge()) => `bitcast<${type}>(${(near + random.between(-12, 12)) >>> 0}u)`;
  const base = edge();
  const step = () => `i ${random.pick(["+=", "+=", "-="])} ${random.pick(["1", "3", number(0), number(0), number()])};`;
  const comparison = () => {
    const moving = random.pick(["i", "i", "i", `i + ${number(0)}`, `${type}(j)`, "i % 7", `i + ${type}(n)`]);
    const sides = random.shuffled([`(${moving})`, random.chance(0.9) ? number(base) : `${type}(n)`]);
    return sides.join(random.pick([" < ", " <= ", " > ", " >= ", " == ", " != "]));
  };
  const test = () =>
    random.chance(0.75) ? comparison() : `(${comparison()}) ${random.pick(["&&", "||", "&"])} !(${comparison()})`;
  const statement = () =>
    random.pick([
      () => step(),
      () => `if ${test()} { ${random.pick(["break;", "continue;", "return starts;", step()])} }`,
      () => `if ${test()} { j += 2; } else { break; }`,
      () =>
        `if ${test()} { if ${test()} { ${random.pick(["break;", "continue;"])} } ${random.pick(["continue;", step()])} } else { break; }`,
      () => `if n > 1 { ${step()} continue; }`,
      () => random.pick(["i *= 3;", "i >>= 1;", "j--;", `j = i32(i);`, "{ let p = &j; *p += 1; }"]),
      () => `switch n { case 1 { ${random.pick(["break;", "continue;", step()])} } default {} }`,
      () =>
        `for (var k = 0; k < 2; k++) { ${random.pick([step(), "j++;", "break;", "if n == 2 { return starts; }"])} }`,
    ])();
  const body = Array.from({ length: random.pick([0, 0, 1, 1, 2]) }, statement);
  const isTestLast = random.chance(0.3);
  return `fn f(n: u32) -> u32 {
    var starts = 0u; var j = 0; var i = ${number(base)};
    loop {
      starts++;
      ${isTestLast ? "" : `if !(${test()}) { break; }`} ${body.join(" ")}
      continuing { ${step()} j++; ${isTestLast ? `break if ${test()};` : ""} }
    }
    return starts;
  }`;
}

/** Nothing if it runs for too long. */
function tripsOf(f, n) {
  try {
    return f(n) - 1;
  } catch (error) {
    if (error instanceof RunError && error.code === "out-of-fuel") return undefined;
    throw error;
  }
}

test("agrees with the interpreter on random loops", () => {
  const { seed, runs } = seedsFor({ runs: 150 });
  let exactOnes = 0;
  for (let i = seed; i < seed + runs; i++) {
    const source = randomLoop(new Random(i));
    const forms = formsOf(source);
    const f = loadFunction(forms.tree, "f", { fuel: 20_000 });
    const counts = countsIn(forms);
    for (const n of [0, 1, 2]) {
      const trips = tripsOf(f, n);
      for (const { exact, atMost } of counts) {
        expect(atMost, source).toBeGreaterThanOrEqual(trips ?? 100);
        if (exact === undefined || trips === undefined) continue;
        expect(exact, source).toBe(trips);
        if (trips > 1) exactOnes++;
      }
    }
  }
  expect(exactOnes).toBeGreaterThan(runs / 3);
});
