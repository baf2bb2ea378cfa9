/** Other ways to run a job: each is tried only on programs whose results it could change. */
import {
  forEachScalar,
  type Interface,
  isBuffer,
  type Job,
  type Observations,
  readScalar,
  sameSlot,
} from "@nanoshade/interpreter";
import { f16ToBits, MAX_F16, MAX_F32 } from "@nanoshade/ir";
import { Random } from "../random.ts";
import { viewOf } from "../values.ts";

const SUBGROUP_SIZES = [4, 8, 16, 32, 64, 128];
const INTERLEAVINGS = 2;
const REVERSED = 1;

/** Without a race or atomics that compete, which one run shows, every order gives the same results. */
function schedules(job: Job, { shared }: Observations, random: Random): Job[] {
  if (!shared.some(({ isContended }) => isContended)) return [];
  const seeds = Array.from({ length: INTERLEAVINGS }, () => random.between(2, 9999));
  return [REVERSED, ...seeds].map((schedule) => ({ ...job, schedule }));
}

function withOtherSubgroups(job: Job, entry: Interface, { cooperates }: Observations, random: Random): Job[] {
  if (!cooperates || entry.stage !== "compute" || entry.subgroupSize !== undefined) return [];
  return [{ ...job, subgroupSize: random.pick(SUBGROUP_SIZES.filter((size) => size !== job.subgroupSize)) }];
}

/** A quad at the edge of a primitive, and then a whole one with its corners turned, in the same subgroup. */
function withHelpers(job: Job, entry: Interface, { cooperates, shared }: Observations, random: Random): Job[] {
  const { invocations = [] } = job;
  if (entry.stage !== "fragment" || invocations.length < 4 || !(cooperates || shared.length > 0)) return [];
  const helpers = random.between(1, 14);
  const edge = invocations.map((inputs, i) =>
    i < 4 && (helpers >> i) & 1 ? { ...inputs, helper_invocation: [1] } : inputs,
  );
  // Two fragments with the same inputs would race for the same memory.
  const more = shared.length === 0 && invocations.length === 4 ? invocations.toReversed() : [];
  return [{ ...job, invocations: [...edge, ...more], subgroupSize: entry.subgroupSize ?? random.pick([8, 16]) }];
}

export function variationsOf(job: Job, entry: Interface, observed: Observations, seed: number): Job[] {
  const random = new Random(seed);
  return [
    ...schedules(job, observed, random),
    ...withOtherSubgroups(job, entry, observed, random),
    ...withHelpers(job, entry, observed, random),
  ];
}

/** The same job with floats near the end of their range, or near the root of it, where a sum or a product overflows. */
export function enlarged(job: Job, { resources, inputs }: Interface, seed: number): Job {
  const random = new Random(seed);
  const power = random.pick([1, 1, 0.75, 0.5]);
  const enlarge = (value: number, scalar: string): number => {
    if (scalar[0] !== "f" || random.chance(0.25)) return value;
    return Math.fround(
      Math.sign(value) * (scalar === "f16" ? MAX_F16 : MAX_F32) ** power * (0.4 + random.fraction() * 0.55),
    );
  };
  const bindings = job.bindings?.map((binding) => {
    const resource = resources.find((each) => sameSlot(each, binding));
    if (!isBuffer(binding) || resource?.kind !== "buffer") return binding;
    const data = new Uint8Array(binding.data.buffer, binding.data.byteOffset, binding.data.byteLength).slice();
    const view = viewOf(data);
    forEachScalar(resource.layout, data.length, (scalar, offset) => {
      const value = enlarge(readScalar(view, scalar, offset), scalar);
      if (scalar === "f32") view.setFloat32(offset, value, true);
      else if (scalar === "f16") view.setUint16(offset, f16ToBits(value), true);
    });
    return { ...binding, data };
  });
  const invocations = job.invocations?.map((given) => {
    const larger = { ...given };
    for (const { key, scalar, flat } of inputs) {
      if (given[key] && /^\d/.test(key) && !flat) larger[key] = given[key].map((value) => enlarge(value, scalar));
    }
    return larger;
  });
  return { ...job, bindings, invocations };
}

/** What a message must add for a reader to know how the job was run. */
export function circumstancesOf({ schedule = 0 }: Job): string {
  if (schedule === 0) return "";
  const order =
    schedule === REVERSED ? "the last invocation goes first" : "invocations take turns at each shared access";
  return `, under schedule ${schedule}, in which ${order}`;
}
