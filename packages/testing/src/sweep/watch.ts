/**
 * Finds near hits. A rule for `(x << 8) >> 8` leaves `a >> b` alone, but it first asks what `a` is. So the reads of
 * each input are counted, and one that is read more than usual is where a deeper shape might fire.
 */
import {
  basicBlock,
  type Expression,
  type Instruction,
  type Node,
  type ValueOf,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import type { AnyFunction } from "./change.ts";

/** Stands for a `value` node, and counts how often it is asked what it is. */
class WatchedValue {
  readonly type: ValueOf["type"];
  readonly args: ValueOf["args"];
  readonly span: ValueOf["span"];
  readonly has: number;
  readonly height: number;
  readonly annotations: ValueOf["annotations"];
  readonly #node: ValueOf;
  readonly #reads: Map<string, number>;

  constructor(node: ValueOf, reads: Map<string, number>) {
    ({ type: this.type, args: this.args, span: this.span, has: this.has, height: this.height } = node);
    this.annotations = node.annotations;
    this.#node = node;
    this.#reads = reads;
  }

  get kind(): "value" {
    return this.#read().kind;
  }

  get op(): ValueOf["op"] {
    return this.#read().op;
  }

  #read(): ValueOf {
    const { name } = this.#node.op;
    this.#reads.set(name, (this.#reads.get(name) ?? 0) + 1);
    return this.#node;
  }
}

/** The same function. Each read of a use of one of its parameters is counted in `reads`, under its name. */
export function watched(fn: AnyFunction, reads: Map<string, number>): AnyFunction {
  const watch = <Kind extends Node>(node: Kind): Kind => {
    if (node.kind === "value" && node.op.kind === "parameter") return new WatchedValue(node, reads) as Node as Kind;
    return node.args.length > 0 ? withArgs(node, node.args.map(watch)) : node;
  };
  const result =
    "body" in fn
      ? withBody(fn, watch(fn.body))
      : {
          ...fn,
          blocks: fn.blocks.map((block) =>
            basicBlock({
              ...block,
              instructions: block.instructions.map(watch<Instruction>),
              exit: { ...block.exit, value: block.exit.value && watch<Expression>(block.exit.value) },
            }),
          ),
        };
  // Making a node reads its operands.
  reads.clear();
  return result;
}
