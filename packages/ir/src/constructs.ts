/** What the IR knows of the statements, expressions, builtins and attributes that extend a language. */
import type { Annotatable } from "./annotations.ts";
import type { Overload } from "./builtins/overload.ts";
import type { Program } from "./facts/fact.ts";
import { hasNode } from "./facts/has-node.ts";
import { Has } from "./tree/features.ts";
import type { Expression, Node } from "./tree/node.ts";

/** No back end can take either. Only a Tree can hold a structure: a statement with a block, or an attribute. */
export const EXTENSION_FACTS = ["extended-operation", "extended-structure"] as const;

export interface Added {
  readonly name: string;
  /** An attribute that is only a hint is part of neither. */
  readonly partOf?: (typeof EXTENSION_FACTS)[number];
  /** Puts its meaning in its place. A builtin that has a kernel needs no other, and stays. */
  expand?<M extends Program>(module: M): M;
}

/** One overload of an added statement, expression or builtin. */
export interface AddedOperation {
  readonly construct: Added;
  /** The `Has` bits of its stated effects. */
  readonly features: number;
  /** What it does through each operand that is a pointer. One that writes may also read. */
  readonly accesses: readonly ("reads" | "writes" | undefined)[];
  /** How many of its operands are written out. The rest point to the buffers that it uses. */
  readonly arity: number;
  /** It is written `name a, b`, with no parentheses. */
  readonly isKeyword: boolean;
  overloadFor(args: readonly Expression[]): Overload | undefined;
}

type Test = (construct: Added) => boolean;

const carries = ({ annotations }: Annotatable, test: Test): boolean =>
  annotations?.entries.some(({ annotation }) => test(annotation)) === true;

/** Whether a node is an added operation that passes a test, or has such an attribute on itself or its variable. */
export function isConstruct(node: Node, test: Test): boolean {
  const added = node.kind === "builtin" ? node.op.row.added : undefined;
  return (added && test(added.construct)) || carries(node, test) || (node.kind === "var" && carries(node.op, test));
}

/** Whether a program has a construct that passes a test. A hint has no bit, so finding one takes `EVERY_NODE`. */
export function hasConstruct(program: Program, test: Test, within: number = Has.Extension): boolean {
  return (
    hasNode(program, within, (node) => isConstruct(node, test)) ||
    program.globals.some(({ symbol }) => carries(symbol, test)) ||
    program.functions.some((fn) => carries(fn, test) || fn.locals.some((local) => carries(local, test)))
  );
}

/** The first construct of a program that passes a test, hints aside. */
export function firstConstruct(program: Program, test: Test): Added | undefined {
  let found: Added | undefined;
  hasConstruct(program, (construct) => {
    if (construct.partOf && test(construct)) found = construct;
    return found !== undefined;
  });
  return found;
}

const MOST_EXPANSIONS = 200;

/** The program with each construct replaced by its meaning, which is how it is run. */
export function expandConstructs<M extends Program>(program: M): M {
  let expanded = program;
  let previous: Added | undefined;
  for (let round = 0; ; round++) {
    const found = firstConstruct(expanded, ({ expand }) => expand !== undefined);
    if (!found?.expand) return expanded;
    if (found === previous || round === MOST_EXPANSIONS)
      throw new TypeError(`the meaning of '${found.name}' uses '${found.name}' itself`);
    expanded = found.expand(expanded);
    previous = found;
  }
}
