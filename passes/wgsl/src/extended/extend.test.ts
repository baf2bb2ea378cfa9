import {
  CompositionError,
  check,
  compile,
  definePass,
  interpret,
  optimize,
  pipeline,
  pipelineFor,
  printProgram,
  reflect,
} from "nanoshade";
import { defineAttribute, defineBuiltin, defineExpression, defineStatement, extend } from "nanoshade/extend";
import { f32, i32, pointerTo, rewrite, treeLanguage, tripCountOf, u32 } from "nanoshade/ir";
import { emitWgsl, lowerShortCircuit } from "nanoshade/passes";
import { template } from "nanoshade/rules";
import { spirv } from "nanoshade/spirv";
import { wgsl } from "nanoshade/wgsl";
import { describe, expect, test } from "vitest";
import { assert } from "../../../../examples/assert.ts";
import { average, bump, everything, likely, peek, pinned, repeat, swap } from "../../../../test/support/constructs.ts";

const language = extend(everything, { constructs: [assert] });
const treeOf = (source) => language.toTree.run(source, { verify: true }).output;
const errorsIn = (source, from = language) =>
  check(source, { from }).map(({ offset, length, message }) => `${source.slice(offset, offset + length)}: ${message}`);
const inMain = (body) => `
  @group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
  @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) lane: u32) { var a = 1u; var b = 2u; ${body} }`;
const alone = (body) => inMain(body).replace("size(2)", "size(1)");

function resultOf(program) {
  const { buffers } = interpret(program, { bindings: [{ group: 0, binding: 0, data: new Uint32Array(4) }] });
  return [...new Uint32Array(buffers[0].data.buffer)];
}

const WRITTEN = `@pinned var<private> total: u32;

@likely(false) fn f(n: u32) -> u32 {
  @pinned var a = 1u;
  var b = average(n, 3u);
  swap(&a, &b);
  repeat n + 1u {
    assert a < b;
    @likely(true, 0.5) if peekAt(&a) > 2u {
      total += postIncrement(&b);
    } else {
      @likely if n > 0u {
        postIncrement(&a);
      }
    }
  }
  @pinned @likely for (@likely var i = 0u; i < n; swap(&a, &i)) {
    @likely switch n {
      default: {
        sync;
      }
    }
  }
  return a;
}
`;

describe("reading and writing", () => {
  test("prints as it was written", () => {
    const source = WRITTEN.replace("sync;", "assert true;");
    expect(compile(source, { from: language, to: language }).output).toBe(source);
    expect(printProgram(treeLanguage, treeOf(source))).toContain("@pinned @likely for (");
  });

  test("plain WGSL and other extensions refuse it", () => {
    const [swapping, repeating] = [swap, repeat].map((construct) => extend(wgsl, { constructs: [construct] }));
    expect(errorsIn(inMain("swap(&a, &b);"), swapping)).toEqual([]);
    for (const other of [wgsl, repeating])
      expect(errorsIn(inMain("swap(&a, &b);"), other)[0]).toMatch("'swap' is not declared");
    expect(errorsIn(inMain("repeat 2 {}"), swapping)).toHaveLength(1);
    expect(() => pipeline(swapping.toTree, repeating.write).run(inMain("swap(&a, &b);"))).toThrow("has no 'swap'");
  });

  test("a shader's own names hide a call, and a variable may be called as a keyword is", () => {
    const source = `fn swap() {} fn f() { var repeat = 1u; repeat += 1; repeat repeat { swap(); } }`;
    expect(errorsIn(source)).toEqual([]);
    expect(errorsIn(compile(source, { from: language, to: language }).output)).toEqual([]);
  });

  test("reads several files", () => {
    const files = [
      { file: "a", text: "fn f() {}" },
      { file: "b", text: "fn g() { repeat 1.5 {} }" },
    ];
    expect(check(files, { from: language })).toMatchObject([{ file: "b", column: 17 }]);
  });

  test.each([
    [
      "swap(a, &b);",
      "a: argument 'first' of 'swap' must be a pointer to writable i32 or a pointer to writable u32 or a pointer to writable f32, but is u32: take its address with '&'",
    ],
    ["swap(&a);", "swap(&a): 'swap' takes 2 arguments, not 1"],
    ["swop(&a, &b);", "swop(&a, &b): 'swop' is not declared: did you mean 'swap'?"],
    ["a = swap(&a, &b);", "swap(&a, &b): 'swap' returns nothing"],
    ["a = average;", "average: 'average' is a function, not a value"],
    ["a = assert(true);", "assert(true): 'assert' is a statement, and gives no value"],
    ["average(a, b);", "average(a, b): the result of 'average' must be used: write '_ =' to drop it"],
    ["assert a;", "a: argument 'condition' of 'assert' must be bool, but is u32: convert it with bool(…)"],
    ["repeat 2;", ";: expected '{', but found ';'"],
    ["repeat -1 {}", "-1: -1 cannot be represented as u32"],
    ["loop { repeat 2 { break; } }", "break: 'break' cannot leave the block of 'repeat'"],
    ["repeat 2 { loop { return; } }", "return: 'return' cannot leave the block of 'repeat'"],
    ["@pinned if true {}", "pinned: '@pinned' can be used only on a loop or a function or a variable"],
    ["@pined loop { break; }", "pined: '@pined' is not an attribute: did you mean 'pinned'?"],
    ["@pinned @pinned loop { break; }", "pinned: '@pinned' is given twice"],
    ["@likely(a > 0) if true {}", "a > 0: argument 'taken' of '@likely' must be a const-expression"],
    ["@likely(true, 1, 2) if true {}", "likely(true, 1, 2): '@likely' takes 0 to 2 arguments"],
    ["@location(0) var c = 1;", "location(0): '@location' cannot be used on a variable in a function"],
  ])("%s", (body, error) => {
    expect(errorsIn(inMain(body))).toEqual([error]);
  });

  test("reports each independent error", () => {
    expect(errorsIn(inMain("repeat missing { assert 1; } @likely(3) if a {}"))).toHaveLength(4);
  });

  test("a builtin is evaluated on constants, but not when a pipeline is created", () => {
    expect(errorsIn("const_assert average(4294967295, 1) == 2147483648u;")).toEqual([]);
    expect(errorsIn("override a = 1u; override b = average(a, 1);")[0]).toMatch("constants and overrides alone");
  });

  test("a buffer is the shader's own if that declares one there", () => {
    const own = (type) => `@group(3) @binding(98) var<storage, read_write> mine: ${type}; ${inMain("assert a > b;")}`;
    expect(compile(own("array<atomic<u32>, 256>"), { from: language, to: "wgsl" }).output).toContain("&mine[");
    expect(errorsIn(own("u32"))[0]).toMatch("assert a > b: 'assert' needs @group(3) @binding(98)");
    expect(reflect(inMain("assert a > b;"), { from: language }).resources.map(({ name }) => name)).toEqual([
      "out",
      "log",
    ]);
  });
});

describe("analyses", () => {
  test.each([
    ["sync;", true],
    ["if lane == 0 { sync; }", false],
    ["repeat a { sync; }", true],
    ["repeat lane { workgroupBarrier(); }", false],
    ["repeat lane { a = 3; } if a > 1 { sync; }", false],
    ["repeat 2 { if a > 1 { sync; } a = lane; }", false],
    ["swap(&a, &b); if a > 1 { sync; }", true],
    ["b = lane; swap(&a, &b); if a > 1 { sync; }", false],
    ["swap(&a, &out[0]); if a > 1 { sync; }", false],
    ["if peekAt(&a) > average(b, 1) { sync; }", true],
    ["a = lane; if peekAt(&a) > 1 { sync; }", false],
  ])("uniformity of %s", (body, isUniform) => {
    const read = () => treeOf(inMain(body));
    if (isUniform) read();
    else expect(read).toThrow("uniform control flow");
  });

  test("aliasing follows what is done through each pointer", () => {
    const calling = (body) =>
      `fn f(p: ptr<function, u32>, q: ptr<function, u32>) { var t = *p; ${body} } ${inMain("f(&a, &a);")}`;
    expect(errorsIn(calling("t = peekAt(q);"))).toEqual([]);
    expect(() => treeOf(calling("swap(&t, q);"))).toThrow("'f' reaches 'a' through this argument");
  });

  test("a stage must allow it", () => {
    expect(errorsIn("@fragment fn main() { sync; }")).toEqual(["sync: 'sync' cannot be used in a fragment shader"]);
  });

  test("a loop has no known count if a block may change its counter", () => {
    const countOf = (body) => {
      const [fn] = treeOf(`fn f() { for (var i = 0u; i < 8; i++) { repeat 2 { ${body} } } }`).functions;
      return tripCountOf(fn, fn.body.args[0].args[1]).exact;
    };
    expect([countOf(""), countOf("i++;")]).toEqual([8, undefined]);
  });
});

describe("passes", () => {
  test("runs by its meaning, in a Tree and in an optimized Graph", () => {
    const body = "swap(&a, &b); out[0] = a + 10 * postIncrement(&a) + 100 * peekAt(&a); out[1] = average(~a, ~b);";
    const expected = [2 + 20 + 300, 2 ** 32 - 3, 0, 0];
    expect(resultOf(treeOf(alone(body)))).toEqual(expected);
    const graph = pipeline(lowerShortCircuit, optimize).run(treeOf(alone(body)), { verify: true }).output;
    expect([swap, bump, peek].map(({ holds }) => holds(graph))).toEqual([true, true, true]);
    expect(resultOf(graph)).toEqual(expected);
    expect(resultOf(treeOf(alone("repeat b { b++; repeat 3 { out[2]++; } }")))).toEqual([0, 0, 6, 0]);
  });

  test("the optimizer merges and drops only what has no effects", () => {
    const body =
      "_ = postIncrement(&a); _ = postIncrement(&a); _ = average(lane, 5); out[0] = average(lane, 1) + average(lane, 1);";
    const operations = extend(wgsl, { constructs: [bump, average] });
    const { output } = compile(inMain(body), { from: operations, to: operations, optimize: true });
    expect(output.match(/postIncrement|average/g)).toEqual(["postIncrement", "postIncrement", "average"]);
  });

  test("a rule has the operands by name, and can make a use", () => {
    const reversed = rewrite(swap.rules(({ first, second }, b) => swap.make(b, { first: second, second: first })));
    expect(printProgram(treeLanguage, reversed(treeOf(inMain("swap(&a, &b);"))))).toContain("swap(&b, &a);");
    const wrong = rewrite(swap.rules(({ first }, b) => swap.make(b, { first, second: b.u32(1) })));
    expect(() => wrong(treeOf(inMain("swap(&a, &b);")))).toThrow("'swap' takes (a pointer to writable i32, ");
  });

  test("a meaning may use other constructs, which are lowered after it", () => {
    const rotate = defineStatement({
      name: "rotate",
      operands: { x: { writes: u32 }, y: { writes: u32 }, z: { writes: u32 } },
      introduces: [swap],
      meaning: ({ x, y, z }, b) => [swap.make(b, { first: x, second: y }), swap.make(b, { first: y, second: z })],
    });
    const rotating = extend(wgsl, { constructs: [rotate] });
    expect(rotating.lower.name).toMatch(/^lower-rotate,lower-swap,/);
    const source = alone("rotate(&a, &b, &out[0]); out[1] = a;");
    expect(resultOf(rotating.toTree.run(source).output)).toEqual([1, 2, 0, 0]);
    expect(resultOf(compile(source, { from: rotating, to: "spirv" }).output)).toEqual([1, 2, 0, 0]);
  });

  test("a back end names the missing pass, and ignores a hint", () => {
    const only = (construct) => extend(wgsl, { constructs: [construct] });
    expect(() => pipeline(only(swap).toTree, emitWgsl)).toThrow(
      new CompositionError(
        "'emit-wgsl' cannot take a program that has the statement 'swap': add 'lower-swap' before it (it comes from 'typecheck')",
      ),
    );
    expect(() => pipelineFor({ from: only(average), to: spirv })).toThrow("add 'lower-average'");
    expect(errorsIn(inMain("a = average(a, b);"), only(average))).toEqual([]);
    for (const construct of [repeat, pinned])
      expect(() => pipeline(only(construct).toTree, lowerShortCircuit, optimize)).toThrow(
        `add '${construct.removedBy}'`,
      );
    const mine = definePass({ name: "mine", to: { name: "Mine", facts: {}, print: String }, run: () => "" });
    expect(() => pipeline(only(swap).toTree, mine)).toThrow("add 'lower-swap'");
    expect(() => pipeline(emitWgsl).run(treeOf("@pinned fn f() {}"))).toThrow("an attribute");
    const hinted = "@likely fn f() { @likely if true {} }";
    expect(compile(hinted, { from: only(likely), to: "wgsl" }).output).not.toContain("@");
  });

  test("what lowering makes is checked as WGSL is", () => {
    const skipping = defineStatement({
      name: "skipping",
      block: true,
      meaning: ({ body }, b) =>
        b.if(b.op("==", b.op("subgroupElect"), b.constant(body.args[0].args[0].type, 1)), () => b.emit(body)),
      effects: { collective: "subgroup" },
    });
    const source = inMain("skipping { _ = true; workgroupBarrier(); }");
    expect(errorsIn(source, extend(wgsl, { constructs: [skipping] }))[0]).toMatch("uniform control flow");
  });
});

describe("a fault in a definition", () => {
  const meaning = () => [];
  const lowering = (definition, body) => () =>
    compile(inMain(body), { from: extend(wgsl, { constructs: [definition] }), to: "wgsl" });

  const endless = defineStatement({ name: "endless", meaning: (_, b) => [endless.make(b, {}), endless.make(b, {})] });

  test.each([
    [() => resultOf(extend(wgsl, { constructs: [endless] }).toTree.run(alone("endless();")).output), "itself"],
    [() => defineStatement({ name: "a b", meaning }), "an identifier"],
    [() => defineStatement({ name: "max", meaning }), "there is a builtin 'max' already"],
    [() => defineStatement({ name: "s", meening: meaning }), "did you mean 'meaning'?"],
    [() => defineStatement({ name: "s" }), "needs a function as its 'meaning'"],
    [() => defineStatement({ name: "s", operands: { x: "u32" }, meaning }), "'x' of 's' must be a type"],
    [() => defineStatement({ name: "s", operands: { x: pointerTo(u32, "function") }, meaning }), "{ writes: type }"],
    [
      () => defineStatement({ name: "s", types: [i32, u32], operands: () => ({ x: f32 }), meaning }),
      "could mean either",
    ],
    [() => defineStatement({ name: "s", block: true, operands: { body: u32 }, meaning }), "two things"],
    [() => defineExpression({ name: "e", meaning }), "needs a 'result'"],
    [() => defineBuiltin({ name: "k", operands: { x: { reads: u32 } }, result: u32, kernel: () => 0 }), "has a kernel"],
    [() => defineAttribute({ name: "a", on: ["lop"] }), "'on' must be one of"],
    [() => defineAttribute({ name: "a", on: ["loop"], hint: true, meaning }), "cannot ignore"],
    [() => extend(spirv, { constructs: [swap] }), "needs wgsl"],
    [
      () => extend(wgsl, { constructs: [defineAttribute({ name: "size", on: ["loop"] })] }),
      "WGSL has a use for '@size'",
    ],
    [() => extend(everything, { constructs: [defineStatement({ name: "swap", meaning })] }), "two constructs"],
    [
      lowering(
        defineStatement({ name: "s", operands: { x: { reads: u32 } }, meaning: ({ x }, b) => b.store(x, b.u32(0)) }),
        "s(&a);",
      ),
      "the meaning of 's' writes",
    ],
    [
      lowering(defineStatement({ name: "s", meaning: (_, b) => template.statements(b)`workgroupBarrier();` }), "s();"),
      "no 'collective'",
    ],
    [lowering(defineStatement({ name: "s", meaning: (_, b) => b.return() }), "s();"), "no jump out of it"],
    [
      lowering(defineExpression({ name: "e", result: f32, meaning: (_, b) => b.u32(0) }), "_ = e();"),
      "must be f32, but is u32",
    ],
  ])("%# is named", (define, message) => {
    expect(define).toThrow(message);
  });
});

test("refuses operands that have no names, and a meaning that is text", () => {
  expect(() => defineStatement({ name: "z", operands: [u32], meaning: () => [] })).toThrow("a type for each name");
  const from = extend(wgsl, { constructs: [defineStatement({ name: "z", meaning: () => "let a = 1;" })] });
  expect(() => compile("fn f() { z(); }", { from, to: "wgsl" })).toThrow("what stands for 'z' must be statements");
});

test("minifies with the constructs, their overloads and their names intact", () => {
  const definition = { types: [i32, u32], operands: (x) => ({ x }), result: (type) => type };
  const a = defineExpression({ name: "a", ...definition, meaning: ({ x }) => x });
  const from = extend(language, { constructs: [a] });
  const source = `@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) index: u32) {
    @likely if index > 1 { repeat a(2u) { assert a(index) > 0; } }
  }`;
  const { output } = compile(source, { from, to: from, minify: true });
  expect(output).toMatch(/@likely if \w>1\{repeat a\(2u\)\{assert a\(\w\)>0;/);
  expect(errorsIn(output, from)).toEqual([]);
});
