/**
 * Graph: functions as basic blocks in SSA form, with any jumps between them.
 *
 * A block holds Tree's simple statements, whose expressions may nest but have no `&&` or `||`. A `let`, a phi and a
 * parameter are the SSA values: each can be used wherever its definition dominates. Variables are the function's
 * `locals`, and blocks are named by their position.
 */
import type { FunctionHeader, Module } from "../module.ts";
import type { Sym } from "../symbol.ts";
import type { Constant, Discard, Evaluate, Expression, Let, Store, ValueOf } from "../tree/node.ts";

/** The statements that a basic block can hold. */
export type Instruction = Let | Store | Evaluate | Discard;

/** An expression that costs nothing and means the same wherever it is in scope. */
export type Atom = Constant | ValueOf;

/** The phis of a block take their values all at once, on entering it. */
export interface Phi {
  readonly symbol: Sym;
  /** One for each block that jumps here. */
  readonly incoming: readonly { readonly from: number; readonly value: Atom }[];
}

/**
 * How a block ends.
 *
 * | kind | `value` | `targets` |
 * |---|---|---|
 * | `jump` | none | one |
 * | `branch` | the condition | where to go if it is true, then if it is false |
 * | `switch` | the selector | the default, then one for each of `selectors` |
 * | `return` | the result, if any | none |
 * | `kill` | none: the fragment is discarded, and the invocation ends | none |
 * | `terminate` | none: as `kill`, but a device may not run it on as a helper | none |
 * | `unreachable` | none | none |
 */
export interface Exit {
  readonly kind: "jump" | "branch" | "switch" | "return" | "kill" | "terminate" | "unreachable";
  readonly value: Expression | undefined;
  readonly targets: readonly number[];
  readonly selectors: readonly number[] | undefined;
}

/** Whether an exit discards the fragment and ends the invocation. */
export const isKill = (exit: Exit): exit is Exit & { readonly kind: "kill" | "terminate" } =>
  exit.kind === "kill" || exit.kind === "terminate";

/** Phis, then instructions that all run, then an exit. */
export interface BasicBlock {
  readonly phis: readonly Phi[];
  readonly instructions: readonly Instruction[];
  /** Marks the head of a structured construct: the block where the paths that leave this one meet again. */
  readonly merge: number | undefined;
  /** With `merge`, marks the head of a loop: the block where its continuing part starts. */
  readonly continuing: number | undefined;
  readonly exit: Exit;
  /** The `Has` bits of its instructions and its exit. */
  readonly has: number;
}

/** Makes a block, working out its `has` bits. */
export function basicBlock({ phis, instructions, merge, continuing, exit }: Omit<BasicBlock, "has">): BasicBlock {
  let has = exit.value?.has ?? 0;
  for (let i = 0; i < instructions.length; i++) has |= instructions[i].has;
  return { phis, instructions, merge, continuing, exit, has };
}

/** A function of a Graph. */
export interface GraphFunction extends FunctionHeader {
  /** The first is the entry, which nothing jumps to. A block comes after those that dominate it. */
  readonly blocks: readonly BasicBlock[];
}

/** As `functionOf`, for a Graph. */
export function graphFunctionOf(
  header: FunctionHeader,
  blocks: readonly BasicBlock[],
  locals = header.locals,
): GraphFunction {
  const { symbol, name, parameters, resultIo, entryPoint, annotations } = header;
  return { symbol, name, parameters, resultIo, entryPoint, locals, annotations, blocks };
}

/** A module whose functions are basic blocks in SSA form. */
export interface Graph extends Module<GraphFunction> {
  readonly language: "graph";
}
