import { describe, expect, test } from "vitest";
import {
  atomicOf,
  BuildError,
  bool,
  f32,
  GraphModuleBuilder,
  matrixOf,
  pointerTo,
  TEXTURE_SHAPES,
  TreeModuleBuilder,
  textureOf,
  u32,
  vectorOf,
} from "../index.ts";

const vec3f = vectorOf(f32, 3);
const nothing = () => {};
const COMPUTE = { stage: "compute", workgroupSize: [1] };
const BINDING = { group: 0, binding: 0 };

function expectMisuse(misuse, message) {
  expect(misuse).toThrow(expect.objectContaining({ name: BuildError.name, message: expect.stringContaining(message) }));
}

/** The error must come from the call itself, while the body is still being written. */
function expectInBody(module, misuse, message) {
  const texture = module.global("t", textureOf(TEXTURE_SHAPES.texture_2d), { space: "handle", ...BINDING });
  const uniform = module.global("u", vec3f, { space: "uniform", group: 0, binding: 1 });
  const helper = module.function("helper", { parameters: { x: f32 } }, (b, { x }) => b.evaluate(b.op("dpdx", x)));
  let calls = 0;
  const parameters = { n: { type: u32, builtin: "local_invocation_index" } };
  module.entryPoint("main", { ...COMPUTE, parameters }, (b, { n }) => {
    const given = { n, yes: b.op(">", n, 0), v: b.variable(b.zero(vec3f)), texture, uniform, helper };
    expectMisuse(() => misuse(b, given), message);
    calls++;
  });
  expect(calls).toBe(1);
}

// biome-ignore format: a table reads best with a row to a line
describe.each(Object.entries({ TreeModuleBuilder, GraphModuleBuilder }))("with %s,", (_, ModuleBuilder) => {
  test.each([
    [(b, { n }) => b.op("+", n, b.constant(f32, 1)), "'+' does not take (u32, f32)"],
    [(b, { n }) => b.op("sine", n), "there is no builtin 'sine'"],
    [(b, { n }) => b.op("/", n, 0), "integer division by zero"],
    [(b, { n }) => b.op("+", n, -1), "u32 cannot hold -1"],
    [(b) => b.constant(f32, 1e40), "f32 cannot hold 1e+40"],
    [(b) => b.variable(0), "an initializer must be an expression, and 0 has no type here"],
    [(b) => b.if(true, nothing), "a condition must be an expression"],
    [(b, { v }) => b.store(v, undefined), "a stored value must be an expression, and it is undefined"],
    [(b, { n, v }) => b.op("+", n, b.access(v)), "an operand must be an expression, and it is AccessChain"],
    [(b) => b.return(1), "there are no constants of type void"],
    [(b, { n }) => b.load(n), "u32, which is not a pointer"],
    [(b, { n, v }) => b.store(v, n), "a stored value has type u32"],
    [(b, { uniform }) => b.access(uniform).swizzle("xy").store(0), "cannot be stored to"],
    [(b, { v }) => b.access(v).swizzle("xx").store(0), "repeats a component"],
    [(b, { v }) => b.access(v).swizzle("xy").swizzle("z"), "vec2<f32> has no swizzle 'z'"],
    [(b, { v }) => b.access(v).index(3), "vec3<f32> has no part '3'"],
    [(b, { v, yes }) => b.access(v).index(yes), "an index has type bool"],
    [(b, { v }) => b.access(v).member("x"), "has no members"],
    [(b) => b.vector(vec3f, 1, 2), "has 3 components, and is given 2"],
    [(b) => b.matrix(matrixOf(f32, 2, 2), 1, 2, 3, 4, 5), "has 4 components, and is given 5"],
    [(b, { n, yes }) => b.equal(n, yes), "u32 cannot be compared with bool"],
    [(b, { n }) => b.bitcast(n, vec3f), "the wrong size to bitcast"],
    [(b, { yes }) => b.relaxed(yes), "bool has no relaxed precision"],
    [(b, { texture }) => b.texture("textureLoad", { texture, coords: 0 }), "needs 'level'"],
    [(b, { texture }) => b.texture("textureNumLevels", { texture, layer: 0 }), "takes no 'layer'"],
    [(b, { texture }) => b.texture("textureNumLayers", { texture }), "does not take texture_2d<f32>"],
    [(b, { helper }) => b.call(helper, []), "'helper' is given 0 arguments"],
    [(b, { helper }) => b.call(helper, [b.zero(f32)]), "'dpdx' is for fragment shaders, and the entry point 'main' is not"],
    [(b) => b.discard(), "'discard' is for fragment shaders"],
    [(b, { n }) => b.return(n), "a returned value has type u32"],
    [(b, { n }) => b.if(n, nothing), "a condition has type u32"],
    [(b, { n, yes }) => { let inner = n; b.if(yes, () => { inner = b.let(n, "inner"); }); b.op("+", inner, 1); }, "'inner' is used where it is not in scope"],
    [(b, { n }) => { for (let x = n; ; ) x = b.op("+", x, x); }, "too deep or too large"],
  ])("in a body: $1", (misuse, message) => expectInBody(new ModuleBuilder(), misuse, message));

  test.each([
    [(m) => m.array(m.array(u32), 2), "there are no arrays of array<u32>"],
    [(m) => m.array(u32, 0), "cannot have 0 elements"],
    [(m) => m.struct("S", { a: m.array(u32), b: u32 }), "the member 'a' cannot have type array<u32>"],
    [(m) => [m.struct("S", { a: u32 }), m.struct("S", { a: f32 })], "'S' is declared twice"],
    [(m) => m.constant(vec3f, [1, 2]), "is not made of 2 parts"],
    [(m) => m.override("o", vec3f), "an override cannot have type"],
    [(m) => ["a", "b"].map((name) => m.override(name, u32, { id: 1 })), "two overrides have the id 1"],
    [(m) => m.global("g", bool, { space: "uniform", ...BINDING }), "cannot hold bool"],
    [(m) => m.global("g", atomicOf(u32), { space: "storage", ...BINDING }), "with read access, cannot hold atomic<u32>"],
    [(m) => m.global("g", m.array(u32), { space: "workgroup" }), "cannot hold array<u32>"],
    [(m) => m.global("g", u32, { space: "storage" }), "the group of 'g' must be a whole number"],
    [(m) => m.function("f", { result: u32 }, nothing), "'f' can end with no return"],
    [(m) => m.entryPoint("f", { stage: "compute" }, nothing), "one to three workgroup sizes"],
    [(m) => m.entryPoint("f", { stage: "vertex" }, nothing), "must return 'position'"],
    [(m) => m.entryPoint("f", { ...COMPUTE, parameters: { n: u32 } }, nothing), "'n' needs a builtin or a location"],
    [(m) => m.entryPoint("f", { ...COMPUTE, parameters: { n: { type: u32, builtin: "vertex_index" } } }, nothing), "is not a compute input"],
    [(m) => m.entryPoint("f", { stage: "fragment", parameters: { n: { type: u32, location: 0 } } }, nothing), "needs flat interpolation"],
    [(m) => { let late = m; m.function("f", {}, (b) => { late = b; }); late.return(); }, "the body of 'f' is finished"],
  ])("in a module: $1", (misuse, message) => expectMisuse(() => misuse(new ModuleBuilder()), message));
});

// biome-ignore format: a table reads best with a row to a line
test.each([
  [(b) => b.break(), "a break stands where it is not allowed"],
  [(b, { n }) => b.switch(n, [{ selectors: [1], body: () => b.continue() }]), "a continue stands where it is not allowed"],
  [(b) => b.loop(() => b.break(), () => b.return()), "a return stands where it is not allowed"],
  [(b) => b.loop(nothing), "a loop has no way out"],
  [(b, { n }) => b.switch(n, [{ selectors: [1, 1], body: nothing }]), "repeats a selector"],
  [(b, { n, yes }) => { let late = n; b.doWhile(() => { b.if(yes, () => b.continue()); late = b.let(n, "late"); }, () => b.op(">", late, 0)); }, "'late' is used where it is not in scope"],
])("in structured code: $1", (misuse, message) => expectInBody(new TreeModuleBuilder(), misuse, message));

// biome-ignore format: a table reads best with a row to a line
test.each([
  [(b) => { const top = b.label("top"); b.place(top); b.place(top); }, "'top' is placed twice"],
  [(b, { v }) => { b.return(); b.store(v, 0); }, "the block has ended"],
  [(b, { n }) => b.branchIndirect(n, []), "has no target"],
  [(b) => b.kill(), "'kill' is for fragment shaders"],
  [(b) => b.loop(nothing), "use labels"],
  [(b, { n }) => { b.place(b.label()); const x = b.let(n, "x"); b.place(b.label()); b.evaluate(x); }, "'x' is used where it is not in scope"],
])("in goto-style code: $1", (misuse, message) => expectInBody(new GraphModuleBuilder(), misuse, message));

test("a label that is never placed is named when its function ends", () => {
  const build = () => new GraphModuleBuilder().function("f", {}, (b) => b.jump(b.label("lost")));
  expectMisuse(build, "'lost' is jumped to, but never placed");
});

const inFragment = (m, use) => {
  const shared = m.global("shared_word", u32, { space: "workgroup" });
  m.entryPoint("main", { stage: "fragment" }, (b) => use(b, shared));
};

// biome-ignore format: a table reads best with a row to a line
test.each([
  [(m) => m.global("g", u32, { space: "Private" }), "a global cannot be in the space 'Private'"],
  [(m) => m.global("g", u32, { space: "storage", access: "write", ...BINDING }), "cannot have the access 'write'"],
  [(m) => m.struct("S", { a: m.array(u32, 2 ** 30 - 1), b: m.array(u32, 2) }), "S is too large"],
  [(m) => m.entryPoint("main", { stage: "compute", workgroupSize: [65536, 65536, 2] }, nothing), "invocations"],
  [(m) => m.entryPoint("main", { stage: "vertex", result: { type: f32, builtin: "clip_distances" } }, nothing), "is an array of 1 to 8"],
  [(m) => inFragment(m, (b, shared) => b.store(shared, 1)), "workgroup memory is for compute shaders"],
  [(m) => inFragment(m, (b, shared) => b.evaluate(b.load(shared))), "workgroup memory is for compute shaders"],
])("past a limit, or out of place: $1", (misuse, message) => expectMisuse(() => misuse(new TreeModuleBuilder()), message));

test("a function that failed can be written again", () => {
  const module = new TreeModuleBuilder();
  expectMisuse(() => module.function("f", {}, (b) => b.op("sine", 1)), "there is no builtin");
  module.function("f", {}, nothing);
  expect(module.finish().functions.map(({ name }) => name)).toEqual(["f"]);
});

test("a pointer of each access mode is a type of its own", () => {
  const modes = ["write", "read_write", "read"];
  const element = new TreeModuleBuilder().struct("S", { a: u32 });
  expect(modes.map((access) => pointerTo(element, "storage", access).access)).toEqual(modes);
});
