import {
  BUILTIN_VALUES,
  type FunctionHeader,
  Scalars,
  type Stage,
  type StageIo,
  type Sym,
  type Type,
  voidType,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";

function objection(
  type: Type,
  io: StageIo | undefined,
  stage: Stage,
  direction: "input" | "output",
): string | undefined {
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

/** The inputs or the outputs of one entry point. */
class Slots {
  /** Built-in values by name, and locations by number. */
  readonly taken = new Set<string | number | undefined>();
  private readonly stage: Stage;
  private readonly direction: "input" | "output";

  constructor(stage: Stage, direction: "input" | "output") {
    this.stage = stage;
    this.direction = direction;
  }

  /** Adds a parameter, or a function's result. A structure stands for its members. */
  add({ kind, name, type, span }: Sym, io: StageIo | undefined): void {
    const fail = (what: string, problem: string) => new SourceError("entry-point", `${what} ${problem}`, span);
    if (type.kind !== "struct") {
      const problem = this.take(type, io);
      if (problem) throw fail(kind === "function" ? `the result of '${name}'` : `'${name}'`, problem);
      return;
    }
    for (const member of type.members) {
      const problem = this.take(member.type, member.io);
      if (problem) throw fail(`'${type.name}.${member.name}'`, problem);
    }
  }

  private take(type: Type, io: StageIo | undefined): string | undefined {
    const problem = objection(type, io, this.stage, this.direction);
    if (problem || !io) return problem;
    const key = io.builtin ?? io.location;
    if (this.taken.has(key) && io.blendSource === undefined)
      return `repeats '@${io.builtin ? "builtin" : "location"}(${key})'`;
    this.taken.add(key);
    return undefined;
  }
}

/** Checks the inputs and outputs of an entry point against its stage. */
export function checkStageInterface({ symbol, parameters, resultIo }: FunctionHeader, stage: Stage): void {
  const inputs = new Slots(stage, "input");
  for (const parameter of parameters) inputs.add(parameter.symbol, parameter.io);
  const outputs = new Slots(stage, "output");
  if (symbol.type !== voidType) outputs.add(symbol, resultIo);
  if (stage === "vertex" && !outputs.taken.has("position")) {
    const message = `the vertex shader '${symbol.name}' must return '@builtin(position)'`;
    throw new SourceError("entry-point", message, symbol.span);
  }
}
