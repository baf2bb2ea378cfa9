/** Compares a shader with its optimized and minified forms. */
import {
  type Binding,
  type Finished,
  type Interface,
  isBuffer,
  type Job,
  type Outcome,
  type Prepared,
  type Program,
  prepare,
} from "@nanoshade/interpreter";
import { findDifference, generateJob } from "@nanoshade/testing";
import type { Reflection, ResourceInfo, StageVariable, TypeInfo } from "nanoshade";
import { type Comparison, enlarged } from "./porting.ts";

const LITTLE_FUEL = 2_000_000;

/** Changes one of the generated inputs of an entry point. */
type Adjustment = (binding: Binding, entry: Interface) => Binding;

const asGenerated: Adjustment = (binding) => binding;

/** Puts one word throughout each buffer of a space. */
const filled =
  (space: "uniform" | "storage", word: number): Adjustment =>
  (each, { resources }) => {
    const resource = resources.find(({ group, binding }) => group === each.group && binding === each.binding);
    if (!isBuffer(each) || resource?.kind !== "buffer" || resource.space !== space) return each;
    return { ...each, data: new Uint32Array(each.data.byteLength / 4).fill(word) };
  };

/** A real shader trusts its host, and may run out of bounds or never end on generated inputs. These are tried in turn. */
const ROUNDS = [
  { seeds: 6, fuel: LITTLE_FUEL, adjust: asGenerated },
  { seeds: 6, fuel: 20_000_000, adjust: enlarged },
  // This ends a linked list.
  { seeds: 2, fuel: LITTLE_FUEL, adjust: filled("storage", 0xffffffff) },
  // A count may be taken from the bits of a float.
  { seeds: 1, fuel: 400_000_000, adjust: filled("uniform", 1) },
  { seeds: 1, fuel: 400_000_000, adjust: asGenerated },
];

export interface Reference {
  readonly job: Job;
  readonly outcome: Finished;
}

/** Up to `count` runs of one entry point that finish, on generated inputs. One will do if they are hard to find. */
export function finishedRuns(program: Program, prepared: Prepared, name: string, count: number): Reference[] {
  const entry = prepared.interfaceOf(name);
  const runs: Reference[] = [];
  for (const [round, { seeds, fuel, adjust }] of ROUNDS.entries()) {
    for (let seed = 0; seed < seeds && runs.length < (round === 0 ? count : 1); seed++) {
      const generated = generateJob(program, entry, seed, "mild");
      const job = { ...generated, fuel, bindings: generated.bindings?.map((each) => adjust(each, entry)) };
      const outcome = prepared.run(job);
      if (outcome.status === "finished") runs.push({ job, outcome });
    }
  }
  return runs;
}

export const runAgain = (prepared: Prepared, { job, outcome }: Reference): Outcome =>
  prepared.run({ ...job, fuel: 10 * outcome.instructions + LITTLE_FUEL });

const slotsOf = (prepared: Prepared, name: string): string => {
  const { resources, immediates } = prepared.interfaceOf(name);
  const slots = resources.map(({ group, binding, kind }) => `${group}.${binding} ${kind}`);
  return [...new Set(slots), ...(immediates ? ["immediates"] : [])].sort().join(", ");
};

/** Compares the bindings that two programs use, and every bit that they compute. */
export function compareWithOriginal(original: Program, optimized: Program): Comparison {
  const [before, after] = [prepare(original), prepare(optimized)];
  const differed = (reason: string): Comparison => ({ verdict: "differed", reason });
  let result: Comparison = { verdict: "agreed" };
  for (const { name } of before.entryPoints) {
    const [old, now] = [slotsOf(before, name), slotsOf(after, name)];
    if (old !== now) return differed(`the bindings changed: '${name}' used [${old}], and uses [${now}]`);
    const runs = finishedRuns(original, before, name, 2);
    if (runs.length === 0) result = { verdict: "inconclusive", reason: "no run of the original finished" };
    for (const run of runs) {
      const outcome = runAgain(after, run);
      if (outcome.status !== "finished") return differed(`${outcome.status}: ${outcome.message}`);
      const difference = findDifference(before.interfaceOf(name), run.outcome, outcome);
      if (difference) return differed(`the results differ: ${difference}`);
    }
  }
  return result;
}

/** All that a host, or another stage, must agree with a shader about, a line for each. It has no name that may change. */
export function contractOf({ entryPoints, overrides, structs }: Reflection): string[] {
  const layoutOf = ({ name, kind, size, align, element, count, stride }: TypeInfo): string => {
    if (kind === "array" && element) return `array(${layoutOf(element)}, ${count}, stride ${stride})`;
    const members = structs.find((struct) => kind === "struct" && struct.name === name)?.members;
    const parts = members?.map(({ offset, type }) => `${offset}: ${layoutOf(type)}`);
    return parts ? `struct(${parts.join(", ")}, size ${size}, align ${align})` : name;
  };
  const variable = ({ name: _, type, ...io }: StageVariable): string => `${layoutOf(type)} ${JSON.stringify(io)}`;
  // When dead sampling goes, a texture and its sampler stop restricting each other, and their entries take more.
  const resource = ({ group, type, layout }: ResourceInfo): string =>
    `${group} ${layoutOf(type)} ${JSON.stringify(layout).replace(/unfilterable-|non-(?=filtering)/, "")}`;
  return [
    ...overrides.map((override) => `override ${JSON.stringify(override)}`),
    ...entryPoints.flatMap(({ name, stage, workgroupSize, immediateSize, inputs, outputs, resources }) => [
      `${name} is a ${stage} shader of size [${workgroupSize ?? ""}], with ${immediateSize} immediate bytes`,
      ...inputs.map((input) => `${name} takes ${variable(input)}`),
      ...outputs.map((output) => `${name} gives ${variable(output)}`),
      ...resources.map((each) => `${name} binds ${resource(each)}`),
    ]),
  ].sort();
}
