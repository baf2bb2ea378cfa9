/** Stages for the tests of linking: short fixtures, and random pairs with the pixel that each must give. */
import { pipelineFor, spirv, wgsl } from "@nanoshade/compiler";
import { type Finished, interpret, type Job, type Program } from "@nanoshade/interpreter";
import { mapFunctions, type Stage, type Tree } from "@nanoshade/ir";
import { type AnyPass, type Pipeline, pipelineOf } from "@nanoshade/pipeline";
import { seedsFor } from "@nanoshade/testing";
import { printTree } from "@nanoshade/wgsl";
import { expect } from "vitest";
import { Random, times } from "../../packages/testing/src/random.ts";
import { bound, type Fixture, fixture } from "./spirv-fixture.ts";
import { Draft } from "./spirv-programs.ts";

export interface Pair {
  readonly vertex: Uint32Array;
  readonly fragment: Uint32Array;
}

/** Joins pieces of a fixture. */
export function stage(model: "Vertex" | "Fragment" | "GLCompute", ...parts: Fixture[]): Uint32Array {
  const joined = (key: keyof Fixture): string => parts.map((part) => part[key] ?? "").join("\n");
  return fixture({
    stage: model,
    annotations: joined("annotations"),
    declarations: joined("declarations"),
    body: joined("body"),
  });
}

export const pairOf = (vertex: Fixture[], fragment: Fixture[]): Pair => ({
  vertex: stage("Vertex", ...vertex),
  fragment: stage("Fragment", ...fragment),
});

const decorating = (name: string, decorations: readonly string[]): string =>
  decorations.map((decoration) => `OpDecorate %${name} ${decoration}`).join("\n");

export const output = (name: string, type: string, ...decorations: string[]): Fixture => ({
  annotations: decorating(name, decorations),
  declarations: `%${name} = OpVariable %_ptr_Output_${type} Output`,
});

export const unreadInput = (name: string, type: string, ...decorations: string[]): Fixture => ({
  annotations: decorating(name, decorations),
  declarations: `%${name} = OpVariable %_ptr_Input_${type} Input`,
});

export const input = (name: string, type: string, ...decorations: string[]): Fixture => ({
  ...unreadInput(name, type, ...decorations),
  body: `%${name}_value = OpLoad %${type} %${name}`,
});

/** A block of one `uint` at binding 0, which is read, or written. */
export const block = (name: string, storage: string, action: "read" | "write" = "read"): Fixture => ({
  annotations: `OpDecorate %Data Block\nOpMemberDecorate %Data 0 Offset 0\n${storage === "PushConstant" ? "" : bound(name, 0)}`,
  declarations: `%Data = OpTypeStruct %uint\n%${name} = OpVariable %_ptr_${storage}_Data ${storage}`,
  body: `%part = OpAccessChain %_ptr_${storage}_uint %${name} %uint_0
    ${action === "read" ? "%word = OpLoad %uint %part" : "OpStore %part %uint_1"}`,
});

/** A specialization constant with the id 0, which is used. */
export const specConstant = (name: string, standard: number): Fixture => ({
  annotations: `OpDecorate %${name} SpecId 0`,
  declarations: `%${name} = OpSpecConstant %uint ${standard}`,
  body: `%${name}_used = OpIAdd %uint %${name} %uint_1`,
});

const LINKING = pipelineFor({ from: spirv, to: wgsl, linked: true });

/** The standard pipeline for stages, as far as this pass. */
export const linkedUpTo = <Out = Tree>(pass: AnyPass): Pipeline<Pair, Out, object> =>
  pipelineOf(LINKING.passes.slice(0, LINKING.passes.indexOf(pass) + 1));

export const linkedText = (pass: AnyPass, pair: Pair, options: object = {}): string =>
  `\n${printTree(linkedUpTo(pass).run(pair, { ...options, verify: true }).output).text}`;

const floatsOf = (width: number): string => (width === 1 ? "float" : `v${width}float`);

/** Declares variables over the first `width` components of a location, split at random. Gives a pointer to each. */
function declareComponents(draft: Draft, storage: string, location: number, width: number): (() => string)[] {
  const { random } = draft;
  const qualifiers = [random.pick(["", "Flat", "NoPerspective"]), random.pick(["", "", "Centroid"])].filter(Boolean);
  const pointers: (() => string)[] = [];
  while (pointers.length < width) {
    const count = random.between(1, width - pointers.length);
    const id = draft.declare(`OpVariable %_ptr_${storage}_${floatsOf(count)} ${storage}`, "v");
    draft.note(decorating(id, [`Location ${location}`, `Component ${pointers.length}`, ...qualifiers]));
    for (let i = 0; i < count; i++)
      pointers.push(() => (count === 1 ? id : draft.compute(`OpAccessChain %_ptr_${storage}_float %${id} %uint_${i}`)));
  }
  return pointers;
}

/** A number that comes from a buffer, from push constants and from a specialization constant. */
function hostValue(draft: Draft): string {
  const { random } = draft;
  const push = draft.declare("OpTypeStruct %uint", "Push");
  const pushed = draft.declare(`OpVariable %_ptr_PushConstant_${push} PushConstant`, "push");
  const constant = draft.declare("OpSpecConstant %uint 3", "k");
  draft.note(`OpDecorate %${push} Block\nOpMemberDecorate %${push} 0 Offset ${4 * random.below(4)}`);
  draft.note(`OpDecorate %${constant} SpecId ${random.below(2)}`);
  const pointers = [
    draft.word(random.below(4)),
    draft.compute(`OpAccessChain %_ptr_PushConstant_uint %${pushed} %uint_0`),
  ];
  const terms = pointers.map((pointer) => draft.compute(`OpLoad %uint %${pointer}`));
  return draft.compute(
    `OpConvertUToF %float %${terms.reduce((a, b) => draft.compute(`OpIAdd %uint %${a} %${b}`), constant)}`,
  );
}

/** Stages that Vulkan takes together. They group, qualify and read their locations in unrelated ways. */
export function randomPair(seed: number): Pair {
  const random = new Random(seed);
  const [vertex, fragment] = [new Draft(2 * seed), new Draft(2 * seed + 1)];
  const [base, step] = [hostValue(vertex), random.pick([1, 1, 9])];
  let sum = hostValue(fragment);
  for (const location of times(random.between(1, 4), (i) => i * step)) {
    const width = random.between(1, 4);
    for (const pointer of declareComponents(vertex, "Output", location, width))
      vertex.act(`OpStore %${pointer()} %${vertex.compute(`OpFAdd %float %${base} %float_${random.below(100)}`)}`);
    for (const pointer of declareComponents(fragment, "Input", location, random.between(0, width))) {
      if (random.chance(0.3)) continue;
      const term = fragment.compute(
        `OpFMul %float %${fragment.compute(`OpLoad %float %${pointer()}`)} %float_${random.between(1, 50)}`,
      );
      sum = fragment.compute(`OpFAdd %float %${sum} %${term}`);
    }
  }
  return pairOf([vertex], [fragment, { ...output("color", "float", "Location 0"), body: `OpStore %color %${sum}` }]);
}

/** The same bytes serve as push constants, and as the buffer that stands for them. */
const PUSHED = Uint32Array.of(100, 200, 300, 400);
const JOB: Job = {
  constants: { 0: 17 },
  immediates: PUSHED,
  bindings: [
    { group: 0, binding: 0, data: Uint32Array.of(10, 20, 30, 40) },
    { group: 0, binding: 999, data: PUSHED },
  ],
};

/** What the fragment stage gives, when it is fed with what the vertex stage gives. */
export function pixelOf({ vertex, fragment }: Readonly<Record<keyof Pair, Program>>): unknown {
  const outputsOf = (program: Program, job: Job) => (interpret(program, job) as Finished).invocations[0].outputs;
  const varyings = Object.entries(outputsOf(vertex, JOB)).map(([key, values]) => [
    key,
    Array.from(values, (each) => each ?? 0),
  ]);
  return outputsOf(fragment, { ...JOB, invocations: [Object.fromEntries(varyings)] });
}

/** A module in which only one stage is an entry point. */
export const onlyEntering = (tree: Tree, wanted: Stage): Tree =>
  mapFunctions(tree, (fn) => (fn.entryPoint?.stage === wanted ? fn : { ...fn, entryPoint: undefined }));

export function forRandomPairs(check: (pair: Pair) => void, wanted = 25): void {
  const { seed, runs } = seedsFor({ runs: wanted });
  for (let i = seed; i < seed + runs; i++) {
    try {
      check(randomPair(i));
    } catch (error) {
      throw new Error(`at seed ${i}: ${(error as Error).message}`, { cause: error });
    }
  }
}

/** Random stages must give the pixel that they gave as SPIR-V, once they have been through a pass. */
export function checkLinkedUpTo(pass: AnyPass, also?: (tree: Tree) => void): void {
  const linking = linkedUpTo(pass);
  forRandomPairs((pair) => {
    const { output: tree } = linking.run(pair, { verify: true });
    expect(pixelOf({ vertex: onlyEntering(tree, "vertex"), fragment: onlyEntering(tree, "fragment") })).toEqual(
      pixelOf(pair),
    );
    also?.(tree);
  });
}
