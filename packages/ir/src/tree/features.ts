import type { Guard } from "../builtins/builtin.ts";
import { LIMITS, mayBeTooLarge } from "../limits.ts";
import type { Sharing } from "../memory-model.ts";
import { Scalars } from "../types/numeric.ts";
import { isBufferSpace, isHandle, type PointerType, type Type } from "../types/type.ts";
import { componentOf, everyComponent } from "../values/value.ts";
import type { BuiltinCall, Constant, Expression, Index, Node } from "./node.ts";

/** Bits of `Node.has`. A walk that looks for one of these skips every subtree without it. */
export const Has = {
  /** Something that is not known when a pipeline is created. */
  Runtime: 1 << 0,
  /** A read of memory that can change. */
  Read: 1 << 1,
  /** A write, a barrier, or a call that may do either. */
  Effect: 1 << 2,
  /** A use of something declared at module scope. */
  Reference: 1 << 3,
  Override: 1 << 4,
  Call: 1 << 5,
  Return: 1 << 6,
  Temporary: 1 << 7,
  /** A builtin that invocations must reach together. */
  Collective: 1 << 8,
  ShortCircuit: 1 << 9,
  VariableDeclaration: 1 << 10,
  /** A `let` that holds a pointer, or a use of one. */
  PointerLet: 1 << 11,
  /** A call that passes a pointer into a variable, or to one outside the function and private spaces. */
  PointerArgument: 1 << 12,
  /** An array or a matrix that is not in memory, indexed by a value that is not constant. */
  DynamicValueIndex: 1 << 13,
  /** An array or a structure that is loaded from or stored to a buffer, or a store that would cover padding. */
  BufferComposite: 1 << 14,
  /** A builtin that SPIR-V has no instruction for. */
  EmulatedBuiltin: 1 << 15,
  GuardedIndex: 1 << 16,
  GuardedConversion: 1 << 17,
  GuardedDivision: 1 << 18,
  GuardedShift: 1 << 19,
  GuardedBitRange: 1 << 20,
  GuardedBoundsOrder: 1 << 21,
  GuardedTexel: 1 << 22,
  /** A labelled block, or an exit from one. */
  Label: 1 << 23,
  /** A builtin that WGSL has no name for, or one with qualifiers. */
  ForeignBuiltin: 1 << 24,
  /** A pointer to a plain integer, cast so that an atomic builtin can take it. */
  AtomicCast: 1 << 25,
  /** A texture builtin, or a `let` that holds a texture or a sampler. */
  Handle: 1 << 26,
  /** A use of a `let`, a parameter, or a function's own variable. */
  Local: 1 << 27,
  /** A use of a variable in the input or output space. */
  StageIo: 1 << 28,
  /** An operation or a constant that WGSL would evaluate or check before a shader runs, and may reject or change. */
  EarlyFailure: 1 << 29,
  /** A type or a switch that may be past a limit. This is the sign: a browser's small integers have no more bits. */
  Large: -(1 << 30),
} as const;

/** In place of `Has` bits, it skips nothing: not even a node that has no bit. */
export const EVERY_NODE = -1;

/** `Has` bits of code whose result or effect depends on when, and by which invocations, it is run. */
export const ORDERED: number = Has.Read | Has.Effect | Has.Collective;

const isConstantWhere = (arg: Expression, test: (component: number) => boolean): boolean =>
  arg.kind === "constant" && everyComponent(arg.op.value, test);

const isSafeDivisor = (divisor: number): boolean => divisor !== 0 && divisor !== -1;
const isSafeShift = (places: number): boolean => places < 32;

function areConstantsWhere(a: Expression, b: Expression, test: (x: number, y: number) => boolean): boolean {
  if (a.kind !== "constant" || b.kind !== "constant") return false;
  for (let i = a.type.kind === "vector" ? a.type.count : 1; i-- > 0; ) {
    if (!test(componentOf(a.op.value, i) as number, componentOf(b.op.value, i) as number)) return false;
  }
  return true;
}

/** The guard's bit, unless the operands show that it is not needed. */
function guardFeature(guard: Guard, { op, args }: BuiltinCall): number {
  const last = args[args.length - 1];
  switch (guard) {
    case "division":
      return last.type.bit & Scalars.float || isConstantWhere(last, isSafeDivisor) ? 0 : Has.GuardedDivision;
    case "shift":
      return isConstantWhere(last, isSafeShift) ? 0 : Has.GuardedShift;
    case "bit-range":
      return areConstantsWhere(args[args.length - 2], last, (x, y) => x + y <= 32) ? 0 : Has.GuardedBitRange;
    case "bounds-order": {
      const low = op.name === "clamp" ? 1 : 0;
      return areConstantsWhere(args[low], args[low + 1], (x, y) => x < y) ? 0 : Has.GuardedBoundsOrder;
    }
    case "texel":
      return args.length === 1 ? 0 : Has.GuardedTexel;
  }
}

function builtinFeatures(call: BuiltinCall): number {
  const { op, args } = call;
  let features = op.guard === undefined ? 0 : guardFeature(op.guard, call);
  if (op.emulatedFor !== 0 && (op.emulatedFor === -1 || op.emulatedFor & (args[0]?.type.bit ?? 0))) {
    features |= Has.EmulatedBuiltin;
  }
  if (op.row.foreign || op.qualifiers) features |= Has.ForeignBuiltin;
  if (op.isConst) return features;
  features |= op.isTexture ? Has.Runtime | Has.Handle : Has.Runtime;
  if (op.row.effect) features |= Has.Effect | Has.Read;
  if (op.row.collective) features |= Has.Collective;
  const texture = op.name === "textureLoad" ? args[0].type : undefined;
  return texture?.kind === "texture" && texture.access === "read_write" ? features | Has.Read : features;
}

function indexFeatures({ op, args }: Index): number {
  const base = args[0].type;
  const index = args[1];
  if (index.kind === "constant") {
    const indexed = base.kind === "pointer" ? base.element : base;
    const position = index.op.value as number;
    // Every array has at least one element.
    const count = indexed.kind === "array" ? indexed.count || 1 : (indexed as { count: number }).count;
    return op === "unguarded" || (position >= 0 && position < count) ? 0 : Has.GuardedIndex;
  }
  const dynamic = base.kind === "array" || base.kind === "matrix" ? Has.DynamicValueIndex : 0;
  return op === "guarded" ? dynamic | Has.GuardedIndex : dynamic;
}

function accessFeatures(pointer: PointerType, isStore: boolean): number {
  const { kind } = pointer.element;
  if (kind === "scalar" || kind === "vector" || !isBufferSpace(pointer.space)) return 0;
  const { element } = pointer;
  return element.kind !== "matrix" || (isStore && element.element.count === 3) ? Has.BufferComposite : 0;
}

const LOCAL = Has.Runtime | Has.Local;

const sizeFeature = (type: Type): number => (mayBeTooLarge(type) ? Has.Large : 0);

const globalFeatures = ({ space }: PointerType): number =>
  Has.Runtime | Has.Reference | (space === "input" || space === "output" ? Has.StageIo : 0);

/** Every use of volatile memory counts as an effect, and every use of memory that others may change as a read. */
function sharingFeatures(sharing: Sharing | undefined): number {
  if (sharing === undefined) return 0;
  if (sharing.volatile) return Has.Read | Has.Effect;
  return sharing.aliased || sharing.coherent || sharing.nonPrivate ? Has.Read : 0;
}

const isNotNegativeZero = (component: number): boolean => !Object.is(component, -0);

/** Chrome drops the sign of a zero that is known before the shader runs. */
export const hasNegativeZero = ({ type, op }: Constant): boolean =>
  (type.bit & (Scalars.f32 | Scalars.f16)) !== 0 && !everyComponent(op.value, isNotNegativeZero);

export const isPassableSpace = ({ space }: PointerType): boolean => space === "function" || space === "private";

/** Whether this is a pointer that SPIR-V cannot pass: it passes only whole function and private variables. */
export function needsSpecializing({ kind, type }: Expression): boolean {
  return type.kind === "pointer" && (kind === "member" || kind === "index" || !isPassableSpace(type));
}

/** The bits that a node has on its own account, whatever its operands hold. */
export function ownFeatures(node: Node): number {
  switch (node.kind) {
    case "builtin":
      return builtinFeatures(node);
    case "variable":
      if (node.op.kind === "global") return globalFeatures(node.type as PointerType) | sharingFeatures(node.op.sharing);
      return LOCAL | (node.op.kind === "var" ? 0 : Has.Temporary);
    case "load": {
      const pointer = node.args[0].type as PointerType;
      return (pointer.access === "read" ? 0 : Has.Read) | accessFeatures(pointer, false) | sizeFeature(node.type);
    }
    case "constant":
      return hasNegativeZero(node) ? Has.EarlyFailure : sizeFeature(node.type);
    case "construct":
      return sizeFeature(node.type);
    case "member":
      return 0;
    case "value":
      if (node.op.kind === "override") return Has.Override | Has.Reference;
      if (node.op.kind === "parameter") return LOCAL | sharingFeatures(node.op.sharing);
      return LOCAL | (node.type.kind === "pointer" ? Has.PointerLet : 0);
    case "store":
      return Has.Effect | accessFeatures(node.args[0].type as PointerType, true);
    case "index":
      return indexFeatures(node);
    case "let":
      return node.op.type.kind === "pointer" ? Has.PointerLet : isHandle(node.op.type) ? Has.Handle : 0;
    case "evaluate":
      // A call that gives no value is a statement in all but form, and is rewritten as one.
      return node.args[0].type.kind === "void" ? ownFeatures(node.args[0]) & Has.GuardedTexel : 0;
    case "var":
      return Has.VariableDeclaration | sizeFeature((node.op.type as PointerType).element);
    case "switch":
      return node.args.length - 1 > LIMITS.selectors ? Has.Large : 0;
    case "convert": {
      const truncates = node.args[0].type.bit & Scalars.float && node.type.bit & Scalars.integer;
      return truncates && node.op === "guarded" ? Has.GuardedConversion : 0;
    }
    case "call": {
      const pointers = node.args.some(needsSpecializing) ? Has.PointerArgument : 0;
      return Has.Call | Has.Reference | Has.Runtime | Has.Read | Has.Effect | pointers;
    }
    case "bitcast":
      return node.type.kind === "pointer" ? Has.AtomicCast : 0;
    case "logical":
      return Has.ShortCircuit;
    case "return":
      return Has.Return;
    case "labelled":
    case "exit":
      return Has.Label;
    case "discard":
      return Has.Effect;
    default:
      return 0;
  }
}
