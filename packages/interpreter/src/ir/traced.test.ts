import { generateJob } from "@nanoshade/testing";
import { compile, interpret, prepare, run, wgslToTree } from "nanoshade";
import { generateWgsl } from "nanoshade/testing";
import { expect, test } from "vitest";

const lines = (trace) => trace.map(({ line, name, value }) => `${line} ${name} ${JSON.stringify(value)}`);

const SUMS = `struct Sum { all: array<vec2u, 8> }
  @group(0) @binding(0) var<storage, read_write> sums: Sum;
  fn twice(n: u32) -> u32 { return 2 * n; }
  @compute @workgroup_size(2, 2) fn main(@builtin(global_invocation_id) id: vec3u) {
    let place = id.x + 4 * id.y;
    for (var i = 0u; i < 1; i++) {
      workgroupBarrier();
      sums.all[place].y += twice(id.x);
    }
  }`;

test.each([0, 1, 7])("one invocation's values come in order, under schedule %i", (schedule) => {
  const { trace } = run(SUMS, { bindings: { sums: {} }, workgroups: [2], trace: [3, 1], schedule });
  expect(lines(trace)).toEqual([
    "4 id [3,1,0]",
    "5 place 7",
    "6 i 0",
    "6 if true",
    "3 n 3",
    "3 return 6",
    "8 sums.all[7].y 6",
    "6 i 1",
    "6 if false",
  ]);
});

test("a fragment is chosen by its position", () => {
  const shader = "@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return dpdx(x) + x; }";
  const { trace } = run(shader, { invocations: [{ x: 1 }, { x: 4 }], trace: 1 });
  expect(lines(trace)).toEqual(["1 x 4", "1 return 7"]);
});

test("a run that never ends has a bounded trace in its error", () => {
  const shader = "@compute @workgroup_size(1) fn main() { var a: array<u32, 4000>; while a[0] == 0 { a = a; } }";
  const { status, trace } = interpret(wgslToTree.run(shader).output, { trace: 0, fuel: 20_000_000 });
  expect([status, trace.at(-1).name]).toEqual(["out-of-fuel", "…"]);
  expect(() => run(shader, { trace: 0, fuel: 10 })).toThrow(expect.objectContaining({ trace: expect.any(Array) }));
});

test("what cannot be traced is refused", () => {
  expect(() => run(SUMS, { bindings: { sums: {} }, trace: 2 })).toThrow("one of the 2 x 2 x 1 invocations");
  const binary = compile(SUMS, { to: "spirv" }).output;
  expect(() => run(binary, { bindings: { "0.0": new Uint32Array(16) }, trace: 0 })).toThrow("translate SPIR-V to WGSL");
});

test("tracing changes no result", () => {
  let entries = 0;
  for (let seed = 0; seed < 25; seed++) {
    const source = generateWgsl(seed);
    const tree = wgslToTree.run(source).output;
    const program = prepare(tree);
    const entryPoint = program.entryPoints[0].name;
    const job = { ...generateJob(tree, program.interfaceOf(entryPoint), seed, "mild"), entryPoint };
    const { instructions, ...plain } = interpret(tree, job);
    const { instructions: more, trace, ...traced } = interpret(tree, { ...job, trace: 0 });
    expect(traced).toEqual(plain);
    entries += trace.length;
  }
  expect(entries).toBeGreaterThan(250);
});
