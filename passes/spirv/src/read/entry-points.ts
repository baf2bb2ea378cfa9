import {
  brokenGrid,
  type EntryPointMode,
  EXECUTION_MODES,
  type ExecutionModeName,
  type Expression,
  f16,
  f32,
  LIMITS,
  type Stage,
  u32,
  vectorOf,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { ExecutionMode, ExecutionModel, nameOf } from "@nanoshade/spirv-format";
import { indexOperand, partAt } from "./composites.ts";
import { enumerantName } from "./cursor.ts";
import { fastMathOf } from "./float-controls.ts";
import type { Lifter } from "./lifter.ts";

export interface DeclaredEntryPoint {
  /** The position of its instruction, and the id of its function. */
  readonly at: number;
  readonly id: number;
  readonly name: string;
  readonly stage: Stage;
  readonly variables: readonly number[];
  workgroupSize: readonly Expression[] | undefined;
  readonly modes: EntryPointMode[];
}

const STAGES: Readonly<Record<number, Stage | undefined>> = {
  [ExecutionModel.Vertex]: "vertex",
  [ExecutionModel.Fragment]: "fragment",
  [ExecutionModel.GLCompute]: "compute",
};

function readFloatMode(r: Lifter, name: ExecutionModeName): EntryPointMode {
  const { span } = r;
  if (name === "FPFastMathDefault") {
    const type = r.typeOf(r.id(2));
    if (type !== f32 && type !== f16) throw r.mismatch("the target", type, "a float");
    return { name, width: 8 * type.size, fastMath: fastMathOf(r, r.known(3, "a fast-math mode")), span };
  }
  const width = r.operand(2);
  if (width !== 16 && width !== 32 && width !== 64) throw r.malformed(`no float has ${width} bits`);
  return { name, width, span };
}

const FOR_FRAGMENTS = /^(Depth|EarlyFragment|PostDepth|RequireFullQuads)/;

function readMode(r: Lifter, entry: DeclaredEntryPoint): void {
  const mode = r.operand(1);
  if (mode === ExecutionMode.LocalSize) entry.workgroupSize = [2, 3, 4].map((i) => r.constant(u32, r.operand(i)));
  else if (mode === ExecutionMode.LocalSizeId) entry.workgroupSize = [2, 3, 4].map((i) => indexOperand(r, r.value(i)));
  // These two follow from the stage and from its outputs.
  else if (mode !== ExecutionMode.OriginUpperLeft && mode !== ExecutionMode.DepthReplacing) {
    r.requireAccepted("ExecutionMode", mode);
    const name = nameOf("ExecutionMode", mode) as ExecutionModeName;
    if (entry.stage !== "fragment" && FOR_FRAGMENTS.test(name))
      throw r.malformed(`a ${entry.stage} shader has the mode ${name}`);
    const read = EXECUTION_MODES[name] === "floats" ? readFloatMode(r, name) : { name, span: r.span };
    const isRepeat = entry.modes.some((other) => other.name === name && other.width === read.width);
    if (!isRepeat) entry.modes.push(read);
  }
}

function sizesOf(r: Lifter, size: Expression): readonly Expression[] {
  r.expect(r.as(size, u32), vectorOf(u32, 3), "the built-in WorkgroupSize");
  return size.kind === "construct" && size.args.length === 3 ? size.args : [0, 1, 2].map((i) => partAt(r, size, i));
}

function readEntryPoint(r: Lifter, builtInSize: Expression | undefined): DeclaredEntryPoint {
  const { at } = r;
  const [stage, id, name] = [STAGES[r.operand(0)], r.id(1), r.string(2)];
  if (!r.functions.has(id)) throw r.malformed(`%${id} is not a function, so the module may be truncated`);
  if (!stage) throw r.unsupported(`the ${enumerantName("ExecutionModel", r.operand(0))} stage`);
  const variables: number[] = [];
  for (let i = r.afterString(2); i < r.operandCount; i++) variables.push(r.operand(i));
  const entry: DeclaredEntryPoint = { at, id, name, stage, variables, workgroupSize: undefined, modes: [] };
  for (const mode of r.modes.get(id) ?? []) {
    r.seek(mode);
    readMode(r, entry);
  }
  r.seek(at);
  const sizes = builtInSize ? sizesOf(r, builtInSize) : entry.workgroupSize;
  if (stage !== "compute") {
    if (entry.workgroupSize) throw r.malformed(`a ${stage} shader has a workgroup size`);
    return entry;
  }
  if (!sizes) throw r.malformed("a compute shader has no workgroup size");
  if (sizes.some((size) => size.kind === "constant" && (size.op.value as number) < 1)) {
    throw r.malformed("a workgroup size is less than 1");
  }
  entry.workgroupSize = sizes.map((size) => r.as(size, u32));
  if (brokenGrid(entry.workgroupSize)) throw r.unsupported(`a workgroup of over ${LIMITS.invocations} invocations`);
  return entry;
}

/** All the entry points, or the one that the options choose. */
export function readEntryPoints(r: Lifter, builtInSize: Expression | undefined): DeclaredEntryPoint[] {
  const { entryPoint, entryPointStage } = r.options;
  const nameAt = (at: number): string => {
    r.seek(at);
    return r.string(2);
  };
  const isChosen = (at: number): boolean =>
    nameAt(at) === entryPoint && (entryPointStage === undefined || STAGES[r.operand(0)] === entryPointStage);
  const chosen = entryPoint === undefined ? r.entryPoints : r.entryPoints.filter(isChosen);
  if (entryPoint !== undefined && chosen.length === 0) {
    const known = r.entryPoints.map((at) => `'${nameAt(at)}'`).join(", ") || "none";
    throw new SourceError("entry-point", `there is no entry point '${entryPoint}': the module has ${known}`);
  }
  return chosen.map((at) => {
    r.seek(at);
    return readEntryPoint(r, builtInSize);
  });
}
