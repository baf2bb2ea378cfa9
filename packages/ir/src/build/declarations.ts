/** The rules for what a module declares, as the builders check them. */

import { requireKnownValue } from "@nanoshade/pipeline";
import { BUILTIN_VALUES, type Stage, type StageIo } from "../interface.ts";
import { MAX_CLIP_DISTANCES } from "../limits.ts";
import { Scalars } from "../types/numeric.ts";
import { isBufferSpace, isConstructible, isHandle, type PointerType, Trait, type Type } from "../types/type.ts";
import { check, reporting } from "./misuse.ts";

export function checkIndex(value: number | undefined, what: string, limit = 2 ** 32): void {
  const fits = value !== undefined && Number.isInteger(value) && value >= 0 && value < limit;
  check(fits, `${what} must be a whole number below ${limit}, but is ${value}`);
}

export function checkIoWords({ builtin, depthMode, interpolation, sampling }: StageIo): void {
  reporting(() => {
    requireKnownValue(builtin, Object.keys(BUILTIN_VALUES), "builtin");
    requireKnownValue(depthMode, ["less", "greater"], "depthMode");
    requireKnownValue(interpolation, ["perspective", "linear", "flat"], "interpolation");
    requireKnownValue(sampling, ["center", "centroid", "sample", "first", "either"], "sampling");
  });
}

export function checkStorable({ element, space, access }: PointerType): void {
  const { traits, name } = element;
  const isWritableBuffer = space === "storage" && access === "read_write";
  const fits =
    space === "handle"
      ? isHandle(element)
      : space === "private"
        ? isConstructible(element)
        : (traits & (isBufferSpace(space) ? Trait.HostShareable : Trait.FixedSize | Trait.HasArray)) !== 0 &&
          (!(traits & Trait.HasRuntimeArray) || space === "storage") &&
          (!(traits & Trait.HasAtomic) || space === "workgroup" || isWritableBuffer);
  check(fits, `a variable in the ${space} space, with ${access} access, cannot hold ${name}`);
}

/** One side of an entry point's interface. */
export class StageSide {
  private readonly stage: Stage;
  private readonly side: "inputOf" | "outputOf";
  private readonly taken = new Set<string>();

  constructor(stage: Stage, side: "inputOf" | "outputOf") {
    this.stage = stage;
    this.side = side;
  }

  has(builtin: string): boolean {
    return this.taken.has(`'${builtin}'`);
  }

  add(name: string, type: Type, io: StageIo | undefined): void {
    if (type.kind === "struct" && !io) {
      for (const member of type.members) this.addValue(`${name}.${member.name}`, member.type, member.io);
    } else this.addValue(name, type, io);
  }

  private addValue(name: string, type: Type, io: StageIo | undefined): void {
    const { stage, side, taken } = this;
    const role = `${stage} ${side === "inputOf" ? "input" : "output"}`;
    check(io && (io.builtin === undefined) !== (io.location === undefined), `'${name}' needs a builtin or a location`);
    const key = io.builtin ? `'${io.builtin}'` : `location ${io.location}${io.blendSource ? " for blending" : ""}`;
    check(!taken.has(key), `${key} is a ${role} twice`);
    taken.add(key);
    if (io.builtin) {
      const builtin = BUILTIN_VALUES[io.builtin];
      check(builtin?.[side].includes(stage), `${key} is not a ${role}`);
      const isList = io.builtin === "clip_distances";
      const fitsList = type.kind === "array" && type.count >= 1 && type.count <= MAX_CLIP_DISTANCES;
      check(!isList || fitsList, `${key} is an array of 1 to ${MAX_CLIP_DISTANCES} elements, not ${type.name}`);
      const held = isList && fitsList ? type.element : type;
      check(held === builtin.type, `${key} has type ${builtin.type.name}, not ${type.name}`);
      return;
    }
    checkIndex(io.location, "a location");
    check(stage !== "compute", "a compute shader has no locations");
    check(type.bit & Scalars.numeric && type.kind !== "matrix", `${type.name} cannot have a location`);
    const isInterpolated = (stage === "vertex") === (side === "outputOf");
    const isFlatEnough = !isInterpolated || !(type.bit & Scalars.integer) || io.interpolation === "flat";
    check(isFlatEnough, `'${name}' is an integer, so it needs flat interpolation`);
  }
}
