import type { FunctionHeader } from "../module.ts";
import { checkAliasing } from "../tree/aliasing.ts";
import { Has } from "../tree/features.ts";
import type { Expression, Node } from "../tree/node.ts";
import type { PointerType } from "../types/type.ts";
import type { Program } from "./fact.ts";
import { hasNode } from "./has-node.ts";
import { incidental, inNodes, inProgram, isRejectedBy, withBit } from "./rows.ts";

export const isPassableSpace = ({ space }: PointerType): boolean => space === "function" || space === "private";

/** Whether this is a pointer to anything but a whole function or private variable. */
export function needsSpecializing({ kind, type }: Expression): boolean {
  return type.kind === "pointer" && (kind === "member" || kind === "index" || !isPassableSpace(type));
}

/** Whether every pointer that a function takes is to a function's own variable or a private one. */
export function hasPassableParameters({ parameters }: FunctionHeader): boolean {
  return parameters.every(({ symbol: { type } }) => type.kind !== "pointer" || isPassableSpace(type));
}

const passesPart = (node: Node): boolean => node.kind === "call" && node.args.some(needsSpecializing);

const hasPointerArgument = (program: Program): boolean =>
  program.functions.some(({ parameters }) => parameters.some(({ symbol }) => symbol.type.kind === "pointer")) &&
  (!program.functions.every(hasPassableParameters) || hasNode(program, Has.Call, passesPart));

/** Whether a call passes a pointer to a global, which the callee may also name, or one pointer twice. */
export function passesAlias(node: Node): boolean {
  if (node.kind !== "call") return false;
  return node.args.some(
    ({ kind, type, op }, i) =>
      type.kind === "pointer" &&
      (kind === "variable" || kind === "value") &&
      (op.kind === "global" || node.args.findIndex((other) => other.op === op) < i),
  );
}

// biome-ignore format: a table reads best with a row to a line
export const POINTERS = {
  "pointer-let": withBit("a pointer held in a let", "inline-pointer-lets", Has.PointerLet),
  "pointer-argument": inProgram("a pointer parameter that is given anything but a whole function or private variable", "specialize-pointer-parameters", hasPointerArgument),
  "aliased-argument": incidental(inNodes("a call that may reach one variable in two ways", "merge-aliased-arguments", Has.Call, passesAlias)),
  "conflicting-alias": incidental(inProgram("a call that reaches one variable in two ways, and writes to it", "merge-aliased-arguments", (program) =>
    program.language === "tree" && isRejectedBy(checkAliasing, program.functions))),
};
