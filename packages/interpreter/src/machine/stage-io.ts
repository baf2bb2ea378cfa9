/** Fills in the inputs of an invocation, and collects its outputs. */
import { roundToF16 } from "@nanoshade/ir";
import type { StageInputs } from "../job.ts";
import { RunError, type StageOutputs } from "../outcome.ts";
import type { Port } from "./executable.ts";
import type { Lane } from "./lane.ts";

/** Where an invocation is among the others. Vertices and fragments count as one workgroup. */
export interface Position {
  readonly counts: readonly number[];
  readonly size: readonly number[];
  readonly subgroupSize: number;
  readonly workgroup: readonly number[];
  readonly index: number;
}

type Source = (position: Position, lane: Lane) => readonly number[];

export const volume = ([x, y, z]: readonly number[]): number => x * y * z;
export const coordinatesOf = (index: number, [x, y]: readonly number[]): number[] => [
  index % x,
  Math.floor(index / x) % y,
  Math.floor(index / (x * y)),
];
const linear = ([x, y, z]: readonly number[], extent: readonly number[]): number => x + extent[0] * (y + extent[1] * z);

const globalId = ({ workgroup, size, index }: Position): number[] => {
  const id = coordinatesOf(index, size);
  for (let axis = 0; axis < 3; axis++) id[axis] += workgroup[axis] * size[axis];
  return id;
};

const subgroupMask =
  (includes: (other: number, own: number) => boolean): Source =>
  ({ index, subgroupSize }) => {
    const words = [0, 0, 0, 0];
    for (let i = 0; i < subgroupSize; i++) if (includes(i, index % subgroupSize)) words[i >> 5] |= 1 << i;
    return words;
  };

/** The builtins that follow from an invocation's position. The last six are SPIR-V's alone. */
const DERIVED: Readonly<Record<string, Source | undefined>> = {
  local_invocation_id: ({ index, size }) => coordinatesOf(index, size),
  local_invocation_index: ({ index }) => [index],
  global_invocation_id: globalId,
  global_invocation_index: (position) => [
    linear(
      globalId(position),
      position.size.map((size, axis) => size * position.counts[axis]),
    ),
  ],
  workgroup_id: ({ workgroup }) => workgroup,
  workgroup_index: ({ workgroup, counts }) => [linear(workgroup, counts)],
  num_workgroups: ({ counts }) => counts,
  subgroup_size: ({ subgroupSize }) => [subgroupSize],
  subgroup_invocation_id: ({ index, subgroupSize }) => [index % subgroupSize],
  subgroup_id: ({ index, subgroupSize }) => [Math.floor(index / subgroupSize)],
  num_subgroups: ({ size, subgroupSize }) => [Math.ceil(volume(size) / subgroupSize)],
  helper_invocation: (_, { helper }) => [Number(helper)],
  subgroup_eq_mask: subgroupMask((other, own) => other === own),
  subgroup_ge_mask: subgroupMask((other, own) => other >= own),
  subgroup_gt_mask: subgroupMask((other, own) => other > own),
  subgroup_le_mask: subgroupMask((other, own) => other <= own),
  subgroup_lt_mask: subgroupMask((other, own) => other < own),
};

/** What an input is if the job leaves it out, where that is not zero. Quads lie side by side. */
const DEFAULTS: Readonly<Record<string, Source | undefined>> = {
  vertex_index: ({ index }) => [index],
  position: ({ index }) => [(index >> 2) * 2 + (index & 1) + 0.5, ((index >> 1) & 1) + 0.5, 0, 1],
  front_facing: () => [1],
  sample_mask: () => [1],
  sample_position: () => [0.5, 0.5],
};

export const isDerived = ({ key }: Port): boolean => DERIVED[key] !== undefined;

export function writeInputs(lane: Lane, ports: readonly Port[], position: Position, given?: StageInputs): void {
  for (const { key, at, scalar, count, component } of ports) {
    const values = DERIVED[key]?.(position, lane) ?? given?.[key] ?? DEFAULTS[key]?.(position, lane);
    if (values !== undefined && typeof values.length !== "number") {
      throw new RunError("job", `the input '${key}' must be a list of its components`);
    }
    for (let i = 0; i < count; i++) {
      const value = Number(values?.[component + i] ?? 0);
      lane.write(at + i, scalar, scalar === "f16" ? roundToF16(value) : scalar === "bool" ? +(value !== 0) : value);
    }
  }
}

/** With `instead`, gives what that has for the register of each component. */
export function readOutputs(lane: Lane, ports: readonly Port[], instead?: Float64Array): StageOutputs {
  const outputs: Record<string, (number | null)[]> = {};
  for (const { key, at, scalar, count, component } of ports) {
    if (lane.unset[at] && lane.unset.subarray(at, at + count).every(Boolean)) continue;
    outputs[key] ??= [];
    const values = outputs[key];
    while (values.length < component) values.push(null);
    for (let i = 0; i < count; i++)
      values[component + i] = lane.unset[at + i] ? null : (instead?.[at + i] ?? lane.read(at + i, scalar));
  }
  return outputs;
}
