/** What the passes over inputs and outputs share. */
import {
  Behavior,
  BUILTIN_VALUES,
  Builder,
  type BuiltinValueName,
  behaviorOf,
  type Global,
  globalOf,
  type PointerType,
  partCount,
  partType,
  pointerTo,
  rewriteBlock,
  type Stage,
  type StageIo,
  type Sym,
  stageIo,
  storedType,
  type Tree,
  type TreeFunction,
  type Type,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import { type Move, retyped } from "./move-globals.ts";

export type IoVariable = Global & { readonly io: StageIo };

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

/** A new variable in the same space as another. */
export function ioVariableBeside({ symbol }: Global, name: string, type: Type, io: StageIo): IoVariable {
  const pointer = pointerTo(type, (symbol.type as PointerType).space);
  return globalOf(symbol.with({ name, type: pointer }), {}, stageIo(io)) as IoVariable;
}

/** Cuts a variable off from the other stages. */
export function madePrivate(global: Global): Move & { readonly global: Global } {
  const { name, initializer } = global;
  return {
    global: globalOf(retyped(global, pointerTo(storedType(global.symbol.type), "private")).symbol, {
      name,
      initializer,
    }),
  };
}

/** Adds statements at the start of an entry point, and wherever it returns. */
export function surrounded(
  fn: TreeFunction,
  onEntry: (b: Builder) => void,
  onExit: (b: Builder) => void,
): TreeFunction {
  const b = new Builder();
  b.span = fn.symbol.span;
  const body = rewriteBlock(fn.body, { return: (_, inner) => void onExit(inner) });
  const ending = behaviorOf(body) & Behavior.Next ? b.block(() => onExit(b)).args : [];
  return withBody(fn, withArgs(body, [...b.block(() => onEntry(b)).args, ...body.args, ...ending]));
}

/** Whether a variable is interpolated: it is an output of a vertex shader, or an input of a fragment shader. */
export const isBetweenStages = (variable: Global, stage: Stage): boolean =>
  stage === (isOutput(variable) ? "vertex" : "fragment");

export const hasBuiltin = (stage: Stage, builtin: BuiltinValueName, variable: Global): boolean =>
  BUILTIN_VALUES[builtin][isOutput(variable) ? "outputOf" : "inputOf"].includes(stage);
