/** Nodes that are sound in a Tree and in SPIR-V, but that WGSL rejects or reads otherwise. */

import { brokenConstraint } from "./builtins/constraints.ts";
import type { FloatControls } from "./float-controls.ts";
import type { Ordering } from "./memory-model.ts";
import type { Global } from "./module.ts";
import { Has } from "./tree/features.ts";
import type { BuiltinCall, Expression, Node } from "./tree/node.ts";
import { partCount } from "./types/composite.ts";
import { Scalars } from "./types/numeric.ts";
import { type AtomicType, storedType } from "./types/type.ts";

const hasBitcast = ({ kind, has, args }: Node): boolean =>
  (kind === "bitcast" && (has & Has.Override) === 0) || args.some(hasBitcast);

/** Constants are finite, so an infinity or a NaN is a bitcast of one. Any other such bitcast has been folded. */
export const startsNonFinite = ({ initializer }: Pick<Global, "initializer">): boolean =>
  initializer !== undefined && hasBitcast(initializer);

export function isMixedSignAtomic({ kind, type, args }: Node): boolean {
  if (kind !== "bitcast" || type.kind !== "pointer") return false;
  return (type.element as AtomicType).element !== storedType((args[0] as Expression).type);
}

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

const isEarly = ({ has }: Expression): boolean => (has & Has.Runtime) === 0;

/** The functions of floats that give a finite result for any finite operands. */
const TOTAL = new Set("select abs sign min max saturate step ceil floor round trunc fract sin cos".split(" "));

/** The position of the last operand that WGSL checks as soon as it is known, even if the others are not. */
function checkedOperand({ op, type, args }: BuiltinCall): number {
  const last = args.length - 1;
  switch (op.row.guard) {
    case "division":
      return type.bit & Scalars.float ? -1 : 1;
    case "shift":
      return 1;
    case "bit-range":
      return isEarly(args[last - 1]) ? last : -1;
    case "bounds-order": {
      const high = op.name === "clamp" ? 2 : 1;
      return isEarly(args[high - 1]) ? high : -1;
    }
    default:
      return op.name === "ldexp" || (op.row.collective === "subgroup" && op.name.startsWith("subgroupShuffle"))
        ? 1
        : -1;
  }
}

function riskyOperandOfBuiltin(call: BuiltinCall): number {
  const { op, type, args } = call;
  const checked = checkedOperand(call);
  if (checked >= 0 && isEarly(args[checked])) {
    const isPair = op.row.guard === "bit-range" || op.row.guard === "bounds-order";
    const isOpen = (args[checked].has | (isPair ? args[checked - 1].has : 0)) & Has.Override;
    if (isOpen || brokenConstraint(op, args)) return checked;
  }
  if (!isEarly(call)) return -1;
  const mayOverflow = type.bit & Scalars.float && op.form !== "unary" && !TOTAL.has(op.name);
  const mayNegateLeast = checked === 1 && args[1].kind === "constant" && [args[1].op.value].flat().includes(-1);
  if (!mayOverflow && !mayNegateLeast && op.name !== "<<" && op.name !== "pack2x16float") return -1;
  // An override reads better behind a `let` than a literal does.
  return args[0].kind === "constant" && args[1]?.has & Has.Override ? 1 : 0;
}

/**
 * WGSL evaluates what is made of constants and overrides before a shader runs, and rejects the shader or the pipeline
 * if that fails, even in code that would never be reached. This gives an operand that must be put off until run time
 * for a node to be safe from that, or -1.
 */
export function riskyOperand(node: Node): number {
  switch (node.kind) {
    case "builtin":
      return riskyOperandOfBuiltin(node);
    case "index": {
      const [base, index] = node.args;
      if (index.kind !== "constant") return isEarly(index) ? 1 : -1;
      const [position, count] = [index.op.value as number, partCount(storedType(base.type))];
      const isSizedLater =
        base.type.kind === "pointer" && base.type.element.kind === "array" && base.type.element.sizedBy;
      return position < 0 || (count > 0 ? position >= count : isSizedLater && position > 0) ? 1 : -1;
    }
    case "view":
      // Its offset and size are checked against the buffer's, and against each other.
      return node.args.findIndex((arg, position) => position > 0 && isEarly(arg));
    case "bitcast":
      return isEarly(node) && node.type.bit & Scalars.float ? 0 : -1;
    case "convert":
      return isEarly(node) && node.type.bit === Scalars.f16 ? 0 : -1;
    default:
      return -1;
  }
}

/** An operation on constants alone, which WGSL would evaluate under its stricter rules. */
export const isUnfolded = ({ has, type, args }: Node): boolean =>
  (has & (Has.Runtime | Has.Override)) === 0 && args.length > 0 && type.kind !== "void";

/** Whether a node itself is unfolded, or has a risky operand. */
export const mayFailEarly = (node: Node): boolean => isUnfolded(node) || riskyOperand(node) >= 0;

export const floatControlsOf = (node: Node): FloatControls | undefined =>
  node.kind === "builtin" ? node.op.qualifiers?.floatControls : undefined;

export const orderingOf = (node: Node): Ordering | undefined =>
  node.kind === "builtin" ? node.op.qualifiers?.ordering : undefined;

/** Whether a node has float controls that cannot be emulated, as a rounding mode can. */
export function hasStrictFloats(node: Node): boolean {
  const controls = floatControlsOf(node);
  return controls !== undefined && controls.rounding === undefined;
}
