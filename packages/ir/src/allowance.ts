/** Bounds how far passes may grow a program, so that a small input cannot exhaust time or memory. */
import { SourceError, type Span, sourceLength, spanStart } from "@nanoshade/pipeline";
import type { AnyFunction } from "./analysis/call-graph.ts";
import type { FunctionHeader, Module } from "./module.ts";
import { withPlace } from "./refusal.ts";
import type { Node } from "./tree/node.ts";

/** The most that any input may grow to, and how much more for each of its bytes. */
export const GROWTH = {
  nodes: 2 ** 18,
  nodesPerByte: 8,
  /** Of printed text. */
  characters: 2 ** 23,
  charactersPerByte: 64,
} as const;

/** What a function costs later passes beside its body, in nodes. */
const FUNCTION_NODES = 16;

/** Few passes ever add more than this, so the program is seldom measured. */
const UNMEASURED_NODES = 2048;

/** What a branch or a guarded operation comes to once it has been lowered, in nodes. */
const LOWERED_NODES = 12;

/** What one node counts for without its operands. A case lists its selectors, and each is written out. */
function ownSizeOf(node: Node): number {
  switch (node.kind) {
    case "builtin":
      return node.op.guard === undefined ? 1 : LOWERED_NODES;
    case "case":
      return LOWERED_NODES + node.op.length;
    case "loop":
      return 4 * LOWERED_NODES;
    case "if":
    case "logical":
      return LOWERED_NODES;
    default:
      return 1;
  }
}

/** The nodes that it takes to write one out. An operand that is shared counts at each use. */
export function sizeOf(node: Node): number {
  let size = ownSizeOf(node);
  for (let i = 0; i < node.args.length; i++) size += sizeOf(node.args[i]);
  return size;
}

function rootsOf(fn: FunctionHeader | AnyFunction): readonly Node[] {
  if ("body" in fn) return [fn.body];
  const blocks = "blocks" in fn ? fn.blocks : [];
  return blocks.flatMap(({ instructions, exit }): readonly Node[] =>
    exit.value ? [...instructions, exit.value] : instructions,
  );
}

/** The nodes of a function, with what it declares. */
export function sizeOfFunction(fn: FunctionHeader | AnyFunction): number {
  const header = FUNCTION_NODES + fn.parameters.length + fn.locals.length;
  return rootsOf(fn).reduce((size, root) => size + sizeOf(root), header);
}

const lastSpanIn = ({ span, args }: Node): Span =>
  (args as readonly Node[]).reduce((last, arg) => Math.max(last, lastSpanIn(arg)), span);

/**
 * The bytes of the input that a module came from. No pass changes that, so growth does not compound from pass to pass.
 * A binary reaches at least as far as its last span. A module that was built in code is its own input.
 */
export function inputSizeOf({ source, describe, functions, globals }: Module<FunctionHeader>): number {
  if (source !== undefined) return sourceLength(source);
  if (!describe) return functions.reduce((size, fn) => size + sizeOfFunction(fn), globals.length);
  let last = [...globals, ...functions].reduce((span, { symbol }) => Math.max(span, symbol.span), 0);
  for (const root of functions.flatMap(rootsOf)) last = Math.max(last, lastSpanIn(root));
  return 4 * spanStart(last);
}

/**
 * The room that one pass has for what it multiplies. What earlier passes added is already in the module, so the limit
 * holds for a compilation as a whole.
 */
export class Allowance {
  private readonly module: Module<AnyFunction>;
  private readonly activity: string;
  private spent = 0;
  private room = UNMEASURED_NODES;
  private limit: number | undefined = undefined;

  /** `activity` is what the error blames, as in "clearing workgroup memory". */
  constructor(module: Module<AnyFunction>, activity: string) {
    this.module = module;
    this.activity = activity;
  }

  /** Takes room for some nodes if there is that much, and says whether there was. */
  take(nodes: number): boolean {
    if (this.spent + nodes > this.room && this.limit === undefined) {
      this.limit = GROWTH.nodes + GROWTH.nodesPerByte * inputSizeOf(this.module);
      const left = this.module.functions.reduce((room, fn) => room - sizeOfFunction(fn), this.limit);
      this.room = Math.max(this.room, left);
    }
    if (this.spent + nodes > this.room) return false;
    this.spent += nodes;
    return true;
  }

  /** Takes room for some nodes, or throws a `limit` error at the span. */
  spend(nodes: number, span: Span): void {
    if (this.take(nodes)) return;
    const message = `${this.activity} needs more than the ${this.limit} operations that a shader of this size may grow to`;
    throw new SourceError("limit", withPlace(this.module, message, span), span);
  }
}
