/** The decorations that say how an instruction computes with floats. */

import { type EntryPoint, FastMath, type FloatControls, ROUNDINGS, Scalars, type Type } from "@nanoshade/ir";
import { Decoration, FPFastMathMode, Op } from "@nanoshade/spirv-format";
import { decorationIn, isDecorated } from "./annotations.ts";
import type { Lifter } from "./lifter.ts";

export const hasFloatDecorations = ({ decorationsSeen }: Lifter): boolean =>
  decorationsSeen.has(Decoration.NoContraction) ||
  decorationsSeen.has(Decoration.FPRoundingMode) ||
  decorationsSeen.has(Decoration.FPFastMathMode);

/** An entry point with a default fast-math mode may not reach `NoContraction`. */
export function requireOneWayToControlFloats(r: Lifter, entryPoints: readonly Pick<EntryPoint, "modes">[]): void {
  // With several entry points, the decoration may be another's.
  if (r.entryPoints.length !== 1 || !r.decorationsSeen.has(Decoration.NoContraction)) return;
  if (entryPoints[0].modes?.some(({ name }) => name === "FPFastMathDefault")) {
    throw r.malformed("the decoration NoContraction cannot stand beside the mode FPFastMathDefault");
  }
}

export function fastMathOf(r: Lifter, mask: number): number {
  r.requireAcceptedBits("FPFastMathMode", mask);
  const fusing = FPFastMathMode.AllowContract | FPFastMathMode.AllowReassoc;
  if (mask & FPFastMathMode.AllowTransform && (mask & fusing) !== fusing) {
    throw r.malformed("AllowTransform needs AllowContract and AllowReassoc");
  }
  return mask;
}

/** What the decorations of the current instruction, whose result is `id`, ask for. */
export function floatControlsFor(r: Lifter, id: number, type: Type): FloatControls | undefined {
  const decorations = r.decorationsOf(id);
  const mode = decorationIn(decorations, Decoration.FPRoundingMode);
  if (mode !== undefined) {
    if (r.opcode !== Op.FConvert) throw r.unsupported("the decoration FPRoundingMode on anything but OpFConvert");
    if (!ROUNDINGS[mode]) throw r.malformed(`there is no rounding mode ${mode}`);
    // A conversion to f32 is exact.
    if (type.bit === Scalars.f16) return { rounding: ROUNDINGS[mode] };
  }
  if (isDecorated(decorations, Decoration.NoContraction)) return { precise: true };
  const mask = decorationIn(decorations, Decoration.FPFastMathMode);
  return mask === undefined ? undefined : { fastMath: fastMathOf(r, mask) };
}

/** Only an operation can keep controls. An instruction that moves floats has no other, but may be told to keep them whole. */
export function requireNoControls(r: Lifter, { fastMath = FastMath.IgnoreSpecials }: FloatControls): void {
  if ((fastMath & FastMath.IgnoreSpecials) === FastMath.IgnoreSpecials) return;
  throw r.unsupported("the decoration FPFastMathMode on an instruction that only moves or converts floats");
}
