import { graphToTree } from "@nanoshade/compiler";
import { interpret } from "@nanoshade/interpreter";
import { printTree } from "@nanoshade/wgsl";
import { lowerForSpirv, pipeline, wgslToTree } from "nanoshade";
import { emitSpirv, linearize } from "nanoshade/passes";
import { disassemble } from "nanoshade/spirv";
import { describe, expect, test } from "vitest";
import { expectValidWgsl, lastFunction } from "../../../../test/support/control-flow.ts";
import {
  bool,
  f32,
  GraphModuleBuilder,
  graphLanguage,
  i32,
  matrixOf,
  sampler,
  TEXTURE_SHAPES,
  TreeModuleBuilder,
  textureOf,
  treeLanguage,
  u32,
  vectorOf,
} from "../index.ts";

const [vec2f, vec3f, vec4f] = [2, 3, 4].map((count) => vectorOf(f32, count));
const toSpirv = (tree) => pipeline(lowerForSpirv, linearize, emitSpirv).run(tree, { verify: true }).output;

/** Runs a body as WGSL and as SPIR-V. It is given the first input, and a function that appends floats to the output. */
function outputOf(input, write, module = new TreeModuleBuilder()) {
  const data = module.global("data", module.array(f32, 64), {
    space: "storage",
    access: "read_write",
    group: 0,
    binding: 0,
  });
  const count = module.global("count", u32, { space: "private" });
  module.entryPoint("main", { stage: "compute", workgroupSize: [1] }, (b) => {
    const put = (value) => {
      if (typeof value !== "number" && value.type.kind !== "scalar") {
        const whole = b.pin(value);
        for (let i = 0; i < value.type.count; i++) put(b.part(whole, i));
        return;
      }
      b.store(count, b.op("+", b.load(count), 1));
      b.store(b.index(data, b.load(count)), typeof value === "number" ? value : b.convert(value, f32));
      b.store(b.part(data, 0), b.convert(b.load(count), f32));
    };
    const first = b.let(b.load(b.part(data, 0)));
    b.store(b.part(data, 0), 0);
    write(b, first, put, module);
  });
  const built = module.finish();
  (built.language === "graph" ? graphLanguage : treeLanguage).verify(built);
  const tree = built.language === "graph" ? graphToTree.run(built).output : built;
  const [wgsl, spirv] = [wgslToTree.run(printTree(tree).text).output, toSpirv(tree)].map((program) => {
    const bindings = [{ group: 0, binding: 0, data: new Float32Array(64).fill(input, 0, 1) }];
    const floats = new Float32Array(interpret(program, { bindings, fuel: 1e5 }).buffers[0].data.slice().buffer);
    return [...floats.subarray(1, 1 + floats[0])];
  });
  expect(spirv).toEqual(wgsl);
  return wgsl;
}

test("types and constants are interned", () => {
  const module = new TreeModuleBuilder();
  const pair = () => module.struct("Pair", { a: module.array(f32, 2), b: u32 });
  expect(module.array(f32, 2)).toBe(module.array(f32, 2));
  expect(pair()).toBe(pair());
  expect(module.constant(pair(), [[1, 2], 3])).toBe(module.constant(pair(), [[1, 2], 3]));
  expect(module.constant(f32, -0)).not.toBe(module.constant(f32, 0));
});

describe("structured code", () => {
  test.each([
    [1, [1, 0, 2]],
    [2, [2]],
    [3, [3, 4]],
    [4, [4]],
    [5, [5]],
    [9, [0, 2]],
  ])("a switch on %d falls through, even by way of its default", (input, expected) => {
    const output = outputOf(input, (b, x, put) => {
      const saying = (selector, fallsThrough) => ({
        selectors: [selector],
        fallsThrough,
        body: () => put(Number(selector) || 0),
      });
      const leaving = { selectors: [5], fallsThrough: true, body: () => [put(5), b.break()] };
      const cases = [saying(1, true), saying("default", true), saying(2), leaving, saying(3, true), saying(4, true)];
      b.switch(b.convert(x, i32), cases);
    });
    expect(output).toEqual(expected);
  });

  test.each([
    [0, [10]],
    [3, [0, 2, 10, 12]],
  ])("loops test first or last, up to %d", (input, expected) => {
    const output = outputOf(input, (b, x, put) => {
      const i = b.variable(b.zero(f32));
      const step = () => b.store(i, b.op("+", b.load(i), 1));
      const skipOne = () => b.if(b.op("==", b.load(i), 1), () => b.continue());
      const more = () => b.op("<", b.load(i), x);
      b.while(more, () => [skipOne(), put(b.load(i))], step);
      b.store(i, 0);
      b.doWhile(
        () => [skipOne(), put(b.op("+", b.load(i), 10))],
        () => [step(), more()][1],
      );
    });
    expect(output).toEqual(expected);
  });

  test.each([
    [1, [0, 8, 1]],
    [3, [7, 1, 1]],
  ])("the right side of && and || runs only if it is needed, for %d", (input, expected) => {
    const output = outputOf(input, (b, x, put) => {
      const saying = (n) => () => [put(n), b.constant(bool, true)][1];
      put(b.and(b.op(">", x, 2), saying(7)));
      put(b.or(b.op(">", x, 2), saying(8)));
    });
    expect(output).toEqual(expected);
  });
});

describe.each(Object.entries({ TreeModuleBuilder, GraphModuleBuilder }))("with %s,", (_, ModuleBuilder) => {
  const output = (write) => outputOf(1, write, new ModuleBuilder());

  test("a chain loads and stores through members, indices, swizzles and a dynamic component", () => {
    const result = output((b, x, put, module) => {
      const one = b.convert(x, u32);
      const holder = b.variable(b.zero(module.struct("Holder", { rows: module.array(vec4f, 2) })));
      const row = b.access(holder).member("rows").index(one);
      row.swizzle("wzx").store(b.vector(vec3f, 1, 2, 3));
      row.swizzle("bga").index(one).store(9);
      row.swizzle("zyx").swizzle("zx").store(row.swizzle("zx").load());
      put(row.load());
      put(b.access(b.let(row.load())).swizzle("wx").index(one).load());
    });
    expect(result).toEqual([2, 9, 3, 1, 2]);
  });

  test("vectors are made from scalars, vectors and matrices of any scalar", () => {
    const result = output((b, x, put) => {
      const pair = b.vector(vectorOf(i32, 2), x, 2);
      put(b.vector(vec2f, x));
      put(b.vector(vec3f, 5, pair));
      put(b.vector(vec3f, pair, pair));
      put(b.vector(vectorOf(u32, 3), b.matrix(matrixOf(f32, 2, 2), x, 2, 3, 4)));
    });
    expect(result).toEqual([1, 1, 5, 1, 2, 1, 2, 1, 1, 2, 3]);
  });

  test("matrices are made from columns, a diagonal or another matrix", () => {
    const result = output((b, x, put) => {
      const small = b.let(b.matrix(matrixOf(f32, 2, 2), b.vector(vec2f, x, 2), b.vector(vec2f, 3, 4)));
      const large = b.let(b.matrix(matrixOf(f32, 3, 3), small));
      put(large);
      put(b.matrix(matrixOf(f32, 3, 2), large));
      put(b.matrix(matrixOf(f32, 2, 3), b.op("*", x, 7)));
    });
    expect(result).toEqual([1, 2, 0, 3, 4, 0, 0, 0, 1, ...[1, 2, 3, 4, 0, 0], ...[7, 0, 0, 0, 7, 0]]);
  });

  test("scalars are promoted to vectors", () => {
    const result = output((b, x, put) => {
      const pair = b.vector(vec2f, -3, 3);
      put(b.op("max", pair, x));
      put(b.op("<", x, pair));
      put(b.op("<<", b.vector(vectorOf(i32, 2), 1, 2), b.convert(x, u32)));
    });
    expect(result).toEqual([1, 3, 0, 1, 2, 4]);
  });

  test("composites are compared whole", () => {
    const result = output((b, x, put, module) => {
      const type = module.struct("Mixed", { flag: bool, list: module.array(matrixOf(f32, 2, 2), 40) });
      const [left, right] = [b.variable(b.zero(type)), b.variable(b.zero(type))];
      put(b.equal(b.load(left), b.load(right)));
      b.access(right).member("list").index(39).index(1).index(1).store(x);
      put(b.equal(b.load(left), b.load(right)));
      put(b.notEqual(b.load(left), b.load(right)));
    });
    expect(result).toEqual([1, 0, 1]);
  });
});

test("goto-style code has registers, jumps, and conditional and indirect branches", () => {
  const write = (b, x, put) => {
    const n = b.register(u32, "n");
    const [top, even, odd, end] = ["top", "even", "odd", "end"].map((name) => b.label(name));
    b.branch(b.op(">", x, 0), odd);
    b.place(top);
    b.branchIndirect(b.op("&", b.load(n), 1), [even, odd].entries());
    b.place(odd);
    put(100);
    b.place(even);
    put(b.load(n));
    b.store(n, b.op("+", b.load(n), 1));
    b.if(b.op("<", b.load(n), 3), () => b.jump(top));
    b.jump(end);
    b.place(b.label());
    b.unreachable();
    b.place(end);
  };
  expect(outputOf(0, write, new GraphModuleBuilder())).toEqual([0, 100, 1, 2]);
  expect(outputOf(1, write, new GraphModuleBuilder())).toEqual([100, 0, 100, 1, 2]);
});

test("a fragment shader samples, queries and kills, and keeps its precision marks in SPIR-V alone", () => {
  const module = new GraphModuleBuilder();
  const texture = module.global("image", textureOf(TEXTURE_SHAPES.texture_2d), {
    space: "handle",
    group: 0,
    binding: 0,
  });
  const filter = module.global("linear", sampler, { space: "handle", group: 0, binding: 1 });
  const cutoff = module.override("cutoff", f32, { value: 0.5 });
  const options = {
    stage: "fragment",
    parameters: { uv: { type: vec2f, location: 0 } },
    result: { type: vec4f, location: 0 },
  };
  module.entryPoint("main", options, (b, { uv }) => {
    const color = b.register(vec4f, "color", { relaxed: true });
    const size = b.vector(vec2f, b.texture("textureDimensions", { texture, level: 0 }));
    const coords = b.relaxed(b.op("/", uv, size), "coords");
    b.store(color, b.texture("textureSample", { texture, sampler: filter, coords, offset: 1 }));
    b.if(b.op("<", b.access(color).swizzle("a").load(), cutoff), () => b.kill());
    b.return(b.load(color));
  });
  const tree = graphToTree.run(module.finish(), { verify: true }).output;
  expectValidWgsl(tree);
  expect(lastFunction(graphToTree, module.finish())).toMatchInlineSnapshot(`
    "
    fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
      var color = vec4f();
      let coords = uv / vec2f(textureDimensions(image, 0));
      color = textureSample(image, linear, coords, vec2i(1));
      if color.w < cutoff {
        discard;
        return vec4f();
      }
      return color;
    }
    "
  `);
  expect(disassemble(toSpirv(tree)).match(/RelaxedPrecision/g)).toHaveLength(2);
});

test("a plain number takes the type of its parameter, or of the function's result", () => {
  const output = outputOf(0, (b, _, put, module) => {
    const half = module.function("half", { parameters: { x: f32 }, result: f32 }, (c, { x }) => {
      c.if(c.op("<", x, 0), () => c.return(-0.5));
      c.return(c.op("/", x, 2));
    });
    for (const x of [3, -3]) put(b.call(half, [x]));
  });
  expect(output).toEqual([1.5, -0.5]);
});
