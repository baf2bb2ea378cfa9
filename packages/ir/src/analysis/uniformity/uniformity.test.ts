import { interpret, pipeline } from "nanoshade";
import { editGraph, uniformityOf } from "nanoshade/ir";
import { inlineCalls, lowerShortCircuit } from "nanoshade/passes";
import { seedsFor } from "nanoshade/testing";
import { expect, test } from "vitest";
import { formsOf } from "../../../../../test/support/forms.ts";
import { Random } from "../../../../testing/src/index.ts";
import { walkAll } from "../call-graph.ts";

const SIZES = { workgroup: 8, subgroup: 4 };

/** `key` tells one trip, or one call, from another. */
const probe = (site, value, key = "0u") => `notes[atomicAdd(&count, 1u)] = vec4u(${site}u, ${key}, ${value}, me);`;

const shader = (body, helpers = "") => `
  enable subgroups;
  diagnostic(off, subgroup_uniformity);
  @group(0) @binding(0) var<storage, read_write> notes: array<vec4u>;
  @group(0) @binding(1) var<storage, read_write> count: atomic<u32>;
  @group(0) @binding(2) var<uniform> u: vec4u;
  var<private> me: u32;
  var<private> g: u32;
  ${helpers}
  @compute @workgroup_size(8) fn main(
    @builtin(local_invocation_index) lid: u32, @builtin(global_invocation_id) gid: vec3u,
    @builtin(workgroup_id) wid: vec3u, @builtin(subgroup_id) sid: u32,
  ) { me = gid.x; var a: u32; var b = u.y; var v = u.xy; ${body} }`;

/** For each place where a probe stands: its site, and what the analysis says of its value and of coming to it. */
function answersIn(module, scope) {
  const uniformity = uniformityOf(module);
  const answers = [];
  for (const fn of module.functions) {
    walkAll(fn, (node) => {
      if (node.kind !== "construct" || node.args.length !== 4) return;
      const [site, , value] = node.args;
      const isTogether = uniformity.isReachedTogether(node, scope);
      const block = fn.blocks?.findIndex(({ instructions }) => instructions.some(({ args }) => args.includes(node)));
      if (fn.blocks && isTogether) expect(uniformity.isBlockUniform(fn, block, scope)).toBe(true);
      answers.push({ site: site.op.value, isSame: uniformity.isUniform(value, scope), isTogether });
    });
  }
  return answers;
}

test.each([
  ["@", "wid.x + u.x", "workgroup", true, true],
  ["@", "lid", "subgroup", false, true],
  ["@", "sid", "workgroup", false, true],
  ["@", "sid + subgroupAdd(lid)", "subgroup", true, true],
  ["@", "gid.x / 8u + (gid.x - lid)", "workgroup", true, true],
  ["let zero = 0u; @", "gid.x / zero", "workgroup", false, true],
  ["v.x = lid; @", "v.y", "workgroup", true, true],
  ["let p = &a; *p = lid; @", "a", "workgroup", false, true],
  ["if u.x > 1 { a = lid; } @", "gid.x - a", "workgroup", false, true],
  ["if lid > 1 { @ }", "u.x", "workgroup", true, false],
  ["if sid > 0 { @ }", "u.x", "subgroup", true, true],
  ["if lid > 1 { a = 1; } @", "a", "workgroup", false, true],
  ["if lid > 1 { return; } @", "b", "workgroup", true, false],
  ["for (; a < u.x; a++) { @ }", "a", "workgroup", true, true],
  ["for (; a < lid; a++) {} @", "a", "workgroup", false, true],
  ["loop { a++; if a > lid { @ break; } }", "b", "workgroup", true, false],
])("in '%s', %s for a %s: same %s, together %s", (body, value, scope, isSame, isTogether) => {
  for (const module of Object.values(formsOf(shader(body.replace("@", probe(0, value)))))) {
    expect(answersIn(module, scope)).toEqual([{ site: 0, isSame, isTogether }]);
  }
});

test("those that a kill ends are missed afterwards, in the caller too", () => {
  const { graph } = formsOf(`
    fn cut(x: f32) { if x < 0 { discard; } }
    @fragment fn main(@location(0) x: f32) { let before = 1; cut(x); let after = 2; }`);
  const kill = { kind: "kill", value: undefined, targets: [], selectors: undefined };
  const killing = editGraph(graph, (editor, { name }) => name === "cut" && editor.setExit(1, kill));
  const answers = (module) =>
    module.functions[1].blocks[0].instructions.map((each) => uniformityOf(module).isReachedTogether(each));
  expect([answers(graph), answers(killing)]).toEqual([
    [true, true, true],
    [true, true, false],
  ]);
});

test("refuses a scope that it does not know", () => {
  const { tree } = formsOf("fn f() {}");
  expect(() => uniformityOf(tree).isReachedTogether(tree.functions[0].body, "warp")).toThrow("'scope' must be one of");
});

function randomShader(random) {
  let names = 0;
  const value = (leaves, depth = 2) =>
    depth === 0 || random.chance(0.5)
      ? random.pick(leaves)
      : random.pick([
          () => `(${value(leaves, depth - 1)} ${random.pick([..."+-&^"])} ${value(leaves, depth - 1)})`,
          () => `(${value(leaves, depth - 1)} ${random.pick(["/ 8u", "/ 4u", ">> 3u", "% 3u"])})`,
          () =>
            `${random.pick(["subgroupAdd", "subgroupBroadcastFirst", "subgroupExclusiveAdd"])}(${value(leaves, 0)})`,
        ])();
  const block = (at, depth) => Array.from({ length: random.between(1, 3) }, () => statement(at, depth)).join("\n");
  const statement = (at, depth) => {
    const { leaves, key, jumps, mayCall } = at;
    const test = () => `${value(leaves)} % 3u ${random.pick(["==", "!="])} 1u`;
    const inner = () => block(at, depth - 1);
    const t = `t${names++}`;
    const looping = () =>
      block(
        { ...at, key: `(${key} * 5u + ${t})`, leaves: [...leaves, t], jumps: [...jumps, "break;", "continue;"] },
        depth - 1,
      );
    const simple = [
      () => probe(names++, value(leaves), key),
      () => probe(names++, value(leaves, 0), key),
      () => `${random.pick(["a", "b", "g", "v.x", "v[a % 2u]"])} = ${value(leaves)};`,
      () => `if ${test()} { ${random.chance(0.5) ? probe(names++, value(leaves), key) : ""} ${random.pick(jumps)} }`,
      () => (mayCall ? `b = h(${value(leaves)}, &a, ${key} * 1009u + ${names++}u);` : `*p = ${value(leaves)};`),
    ];
    const nested = [
      () => `if ${test()} { ${inner()} } else { ${inner()} }`,
      () => `if ${test()} && ${test()} { ${inner()} }`,
      () => `switch ${value(leaves)} % 3u { case 0u { ${inner()} } default { ${inner()} } }`,
      () => `for (var ${t} = 0u; ${t} < ${value(leaves)} % 4u; ${t}++) { ${looping()} }`,
      () => `var ${t} = 0u; loop { ${looping()} continuing { ${t}++; break if ${t} > 2u || ${test()}; } }`,
    ];
    return random.pick(depth > 0 && random.chance(0.5) ? nested : simple)();
  };
  const common = ["a", "b", "g", "v.x", "v.y", "u.x", "u.y", "u.z", "u.w"];
  const helper = { leaves: [...common, "x", "*p"], key: "k", jumps: ["return b;"], mayCall: false };
  const main = { leaves: [...common, "lid", "gid.x", "wid.x", "sid"], key: "1u", jumps: ["return;"], mayCall: true };
  return shader(
    `${block(main, 3)} ${block(main, 2)} ${["a", "b", "g"].map((each) => probe(names++, each)).join(" ")}`,
    `fn h(x: u32, p: ptr<function, u32>, k: u32) -> u32 { var a = x; var b: u32; var v = u.zw; ${block(helper, 1)} return a; }`,
  );
}

/** The values that each set of invocations noted together. */
function notesOf(module, random) {
  const data = [new Uint32Array(1 << 15), new Uint32Array(1), Uint32Array.from({ length: 4 }, () => random.below(6))];
  const bindings = data.map((each, binding) => ({ group: 0, binding, data: each }));
  const { buffers } = interpret(module, { bindings, workgroups: [2], subgroupSize: SIZES.subgroup });
  const [notes, [count]] = buffers.map((buffer) => new Uint32Array(buffer.data.buffer));
  return Array.from({ length: count }, (_, i) => notes.subarray(4 * i, 4 * i + 4));
}

const inlined = pipeline(lowerShortCircuit, inlineCalls);

test("what it calls uniform is so in the interpreter", () => {
  const { seed, runs } = seedsFor({ runs: 30 });
  const shown = { same: 0, together: 0 };
  for (let i = seed; i < seed + runs; i++) {
    const random = new Random(i);
    const source = randomShader(random);
    const forms = formsOf(source);
    const unmarked = editGraph(forms.ssa, (editor) => editor.blocks.map((block) => editor.mark(block)));
    const notes = notesOf(forms.tree, random);
    for (const [scope, size] of Object.entries(SIZES)) {
      const meetings = new Map();
      for (const [site, key, value, me] of notes) {
        const id = `${site} ${key} ${Math.floor(me / size)}`;
        meetings.set(id, { site, values: [...(meetings.get(id)?.values ?? []), value] });
      }
      // Without marks, a subgroup may gather elsewhere than it does in the Tree.
      const others = scope === "workgroup" ? [unmarked] : [];
      for (const module of [...Object.values(forms), inlined.run(forms.tree).output, ...others]) {
        const answers = answersIn(module, scope);
        for (const { site, values } of meetings.values()) {
          const own = answers.filter((answer) => answer.site === site);
          const [isSame, isTogether] = [own.every((each) => each.isSame), own.every((each) => each.isTogether)];
          if ((isSame && new Set(values).size > 1) || (isTogether && values.length !== size))
            expect.fail(`seed ${i}, site ${site}, ${scope}, ${module.language}: ${values}\n${source}`);
          shown.same += isSame;
          shown.together += isTogether;
        }
      }
    }
  }
  expect(Math.min(shown.same, shown.together)).toBeGreaterThan(10 * runs);
});
