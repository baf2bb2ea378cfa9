/** What the passes over inputs and outputs share. */
import {
  BUILTIN_VALUES,
  type BuiltinValueName,
  type Global,
  type PointerType,
  partCount,
  partType,
  type Stage,
  type StageIo,
  type Sym,
  type Tree,
  type TreeFunction,
  type Type,
} from "@nanoshade/ir";

/** A variable in the input or output space. */
export type IoVariable = Global & { readonly io: StageIo };

/** Whether a variable is in the output space. */
export const isOutput = ({ symbol }: Global): boolean => (symbol.type as PointerType).space === "output";

/** The variables that each entry point is connected to. */
export function interfaceFinder({ globals }: Tree): (fn: TreeFunction) => IoVariable[] {
  const bySymbol = new Map<Sym, IoVariable>();
  for (const global of globals) if (global.io) bySymbol.set(global.symbol, global as IoVariable);
  return ({ entryPoint }) => entryPoint?.interface?.map((symbol) => bySymbol.get(symbol) as IoVariable) ?? [];
}

/** The two entry points of a render pipeline. */
export interface StagePair {
  readonly vertex: TreeFunction;
  readonly fragment: TreeFunction;
}

/** A module's vertex shader and its fragment shader, if it has just one of each. */
export function stagePairOf({ functions }: Tree): StagePair | undefined {
  const vertices = functions.filter(({ entryPoint }) => entryPoint?.stage === "vertex");
  if (vertices.length !== 1) return undefined;
  const fragments = functions.filter(({ entryPoint }) => entryPoint?.stage === "fragment");
  return fragments.length === 1 ? { vertex: vertices[0], fragment: fragments[0] } : undefined;
}

/** How many locations an input or an output of this type takes. */
export function locationsOf(type: Type): number {
  if (type.kind === "struct") return type.members.reduce((sum, member) => sum + locationsOf(member.type), 0);
  return type.kind === "array" || type.kind === "matrix" ? type.count * locationsOf(type.element) : 1;
}

interface Leaf {
  readonly path: readonly number[];
  readonly type: Type;
}

/** The scalars and vectors in a type, in the order of their locations. */
export function leavesOf(type: Type, path: readonly number[] = []): Leaf[] {
  if (type.kind === "scalar" || type.kind === "vector") return [{ path, type }];
  return Array.from({ length: partCount(type) }, (_, i) => leavesOf(partType(type, i), [...path, i])).flat();
}

/** Whether a variable is interpolated: it is an output of a vertex shader, or an input of a fragment shader. */
export const isBetweenStages = (variable: Global, stage: Stage): boolean =>
  stage === (isOutput(variable) ? "vertex" : "fragment");

/** Whether a stage has a built-in value, in the direction of this variable. */
export const hasBuiltin = (stage: Stage, builtin: BuiltinValueName, variable: Global): boolean =>
  BUILTIN_VALUES[builtin][isOutput(variable) ? "outputOf" : "inputOf"].includes(stage);
