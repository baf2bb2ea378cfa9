/** The overloads of an added operation. */
import {
  concreteType,
  convertsTo,
  type Expression,
  isAbstract,
  isConstructible,
  isHandle,
  sameType,
  type Type,
  TypeRecord,
  voidType,
} from "@nanoshade/ir";
import type { Buffer, Generic, OperandType } from "./definitions.ts";

/** One operand of one overload. With `access` it is a pointer to `type`. */
export interface OperandSlot {
  readonly name: string;
  readonly type: Type;
  readonly access: "reads" | "writes" | undefined;
}

export interface OverloadTypes {
  /** Those that are written out. */
  readonly operands: readonly OperandSlot[];
  readonly result: Type;
}

interface Typed {
  readonly name: string;
  readonly types?: readonly Type[];
  readonly operands?: Generic<Readonly<Record<string, OperandType>>>;
  readonly result?: Generic<Type>;
}

const isType = (value: unknown): value is Type => value instanceof TypeRecord;

export function slotOf(owner: string, name: string, given: OperandType | Buffer): OperandSlot {
  const { reads, writes }: { reads?: unknown; writes?: unknown } = isType(given) ? {} : Object(given);
  const type = reads ?? writes ?? given;
  const access = reads ? "reads" : writes ? "writes" : undefined;
  if (!isType(type) || (reads && writes))
    throw new TypeError(`'${name}' of '${owner}' must be a type, { reads: type } or { writes: type }`);
  if (isAbstract(type) || !(access ? type.kind !== "pointer" : isConstructible(type) || isHandle(type))) {
    const remedy = type.kind === "pointer" ? ": for a pointer, give { reads: type } or { writes: type }" : "";
    throw new TypeError(`'${name}' of '${owner}' cannot be ${type.name}${remedy}`);
  }
  return { name, type, access };
}

function slotsOf(owner: string, operands: Readonly<Record<string, OperandType>>): OperandSlot[] {
  if (typeof operands !== "object" || operands === null || Array.isArray(operands) || isType(operands))
    throw new TypeError(`the 'operands' of '${owner}' must give a type for each name, as in { x: u32 }`);
  return Object.entries(operands).map((entry) => slotOf(owner, ...entry));
}

export const describeSlot = ({ type, access }: OperandSlot): string =>
  access ? `a pointer to ${access === "writes" ? "writable " : ""}${type.name}` : type.name;

export function overloadsOf({ name, types, operands = {}, result = voidType }: Typed): OverloadTypes[] {
  const isGeneric = typeof operands === "function";
  if (
    isGeneric
      ? !Array.isArray(types) || types.length === 0 || !types.every(isType)
      : types || typeof result === "function"
  )
    throw new TypeError(`'${name}' needs both a list of 'types' and 'operands' that is a function of one, or neither`);
  const overloads = (types ?? [voidType]).map((type) => ({
    operands: slotsOf(name, isGeneric ? operands(type) : operands),
    result: typeof result === "function" ? result(type) : result,
  }));
  const listed = ({ operands }: OverloadTypes, text: (slot: OperandSlot) => string): string =>
    operands.map(text).join(", ");
  for (const overload of overloads) {
    if (
      !isType(overload.result) ||
      (overload.result !== voidType && !isConstructible(overload.result)) ||
      isAbstract(overload.result)
    )
      throw new TypeError(`the 'result' of '${name}' must be a type that a function could return`);
    if (listed(overload, (slot) => slot.name) !== listed(overloads[0], (slot) => slot.name))
      throw new TypeError(`'${name}' must have the same operands at each of its types`);
  }
  if (new Set(overloads.map((overload) => listed(overload, describeSlot))).size < overloads.length)
    throw new TypeError(`'${name}' takes the same operands at two of its types, so a call could mean either`);
  return overloads;
}

/** Whether an operand has a slot's type. With `converting`, a number with no suffix may be converted to it. */
export function fits({ type: given }: Expression, { type, access }: OperandSlot, converting = false): boolean {
  if (!access) return converting ? convertsTo(given, type) : sameType(concreteType(given), type);
  return given.kind === "pointer" && sameType(given.element, type) && (access === "reads" || given.access !== "read");
}
