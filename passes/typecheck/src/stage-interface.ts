import {
  BUILTIN_VALUES,
  type FunctionHeader,
  Scalars,
  type Stage,
  type StageIo,
  type Type,
  voidType,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";

interface Slot {
  readonly name: string;
  readonly type: Type;
  readonly io: StageIo | undefined;
  readonly span: Span;
}

/** A structure stands for its members. */
function flatten(slot: Slot): Slot[] {
  if (slot.type.kind !== "struct") return [slot];
  return slot.type.members.map(({ name, type, io }) => ({
    name: `'${slot.type.name}.${name}'`,
    type,
    io,
    span: slot.span,
  }));
}

function objection({ type, io }: Slot, stage: Stage, direction: "input" | "output"): string | undefined {
  if (!io) return type.kind === "struct" ? "is a structure inside a structure" : "needs '@location' or '@builtin'";
  if (io.builtin) {
    const stages = BUILTIN_VALUES[io.builtin][direction === "input" ? "inputOf" : "outputOf"];
    return stages.includes(stage) ? undefined : `is '${io.builtin}', which is not an ${direction} of a ${stage} shader`;
  }
  if (stage === "compute") return "has '@location', which a compute shader cannot use";
  const isColor = stage === "fragment" && direction === "output";
  if (io.blendSource !== undefined && !isColor) return "has '@blend_src', which only a fragment output can have";
  const isInterpolated = stage === (direction === "input" ? "fragment" : "vertex");
  return isInterpolated && type.bit & Scalars.integer && io.interpolation !== "flat"
    ? "is an integer, so it needs '@interpolate(flat)'"
    : undefined;
}

function checkSlots(slots: readonly Slot[], stage: Stage, direction: "input" | "output"): void {
  const taken = new Set<string>();
  for (const slot of slots) {
    const { io } = slot;
    const key = io?.builtin ? `@builtin(${io.builtin})` : `@location(${io?.location})`;
    const repeats = taken.has(key) && io?.blendSource === undefined;
    const problem = objection(slot, stage, direction) ?? (repeats ? `repeats '${key}'` : undefined);
    if (problem) throw new SourceError("entry-point", `${slot.name} ${problem}`, slot.span);
    taken.add(key);
  }
}

/** Checks the inputs and outputs of an entry point against its stage. */
export function checkStageInterface({ symbol, parameters, resultIo }: FunctionHeader, stage: Stage): void {
  const inputs = parameters.flatMap(({ symbol: { name, type, span }, io }) =>
    flatten({ name: `'${name}'`, type, io, span }),
  );
  const { name, type, span } = symbol;
  const outputs = type === voidType ? [] : flatten({ name: `the result of '${name}'`, type, io: resultIo, span });
  checkSlots(inputs, stage, "input");
  checkSlots(outputs, stage, "output");
  if (stage === "vertex" && !outputs.some(({ io }) => io?.builtin === "position")) {
    throw new SourceError("entry-point", `the vertex shader '${name}' must return '@builtin(position)'`, span);
  }
}
