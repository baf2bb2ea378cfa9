/** Expressions that are evaluated before the shader runs. An overflow there is an error, so these cannot overflow. */
import { bool, f16, f32, i32, partCount, partType, type ScalarType, sameType, type Type, u32 } from "@nanoshade/ir";
import { times } from "../random.ts";
import { randomScalar } from "../scalars.ts";
import type { Draft } from "./draft.ts";

/** Longer arrays are only ever made as zeros. */
export const MOST_ARGUMENTS = 4;

export function spellScalar(value: number, type: ScalarType): string {
  if (type === bool) return value ? "true" : "false";
  if (type === i32 && value === -(2 ** 31)) return "i32(-2147483648)";
  const digits = Math.abs(value) + (type === f16 ? "h" : type.name[0]);
  return value < 0 ? `(-${digits})` : digits;
}

/** `untyped` allows an abstract number, for a place that gives it its type. */
export function literal(draft: Draft, type: Type, untyped = false): string {
  const { random } = draft;
  if (type.kind !== "scalar") return composite(draft, type, (part) => literal(draft, part, true));
  const value = randomScalar(random, type, draft.portable ? "exact" : "edges");
  if (type === u32 && random.chance(0.1)) return `0x${value.toString(16)}u`;
  if (!untyped || type === bool || Math.abs(value) > 2 ** 32 || random.chance(0.5)) return spellScalar(value, type);
  return value < 0 ? `(${value})` : `${value}`;
}

function composite(draft: Draft, type: Type, part: (type: Type) => string): string {
  const { random } = draft;
  const isZero = partCount(type) > MOST_ARGUMENTS || random.chance(0.1);
  const count = isZero ? 0 : type.kind === "vector" && random.chance(0.2) ? 1 : partCount(type);
  return `${draft.spell(type)}(${times(count, (i) => part(partType(type, i))).join(", ")})`;
}

function constantOperation(draft: Draft, type: ScalarType, operand: (type: Type) => string): string {
  const { random } = draft;
  const [a, b] = [operand(type), operand(type)];
  if (random.chance(0.2)) return `select(${a}, ${b}, ${operand(bool)})`;
  if (type === bool) {
    const compared = random.pick([i32, u32, f32]);
    const comparison = `(${operand(compared)} ${random.pick(["<", ">=", "!="])} ${operand(compared)})`;
    const logical = draft.wants("shortCircuit", 0.5) ? `(${a} ${random.pick(["&&", "||"])} ${comparison})` : `(!${a})`;
    return random.pick([comparison, logical]);
  }
  if (type.family === "float") {
    const scaled = draft.portable ? `floor(${a})` : `(${a} * 0.375)`;
    return random.pick([scaled, `(-${a})`, `max(${a}, ${b})`, `${type.name}(${operand(u32)} & 7)`]);
  }
  return random.pick([
    `(${a} ${random.pick(["&", "|", "^"])} ${b})`,
    `((${a} & 255) ${random.pick(["+", "*", "/", "%"])} ((${b} & 7) + 1))`,
    `(${a} >> (${operand(u32)} & 31))`,
    `min(${a}, ${b})`,
    `countOneBits(${a})`,
    `${type.name}(${operand(bool)})`,
  ]);
}

/** Made of literals, `const` declarations and, if allowed, overrides. */
export function constant(draft: Draft, type: Type, depth: number, overrides: boolean): string {
  const { random } = draft;
  const named = draft.scope.visible.filter(
    (binding) => (overrides ? binding.constant : binding.constant === "const") && sameType(binding.type, type),
  );
  if (depth > 0 && random.chance(named.length > 0 ? 0.4 : 0.1)) {
    const operand = (part: Type): string => constant(draft, part, depth - 1, overrides);
    return type.kind === "scalar" ? constantOperation(draft, type, operand) : composite(draft, type, operand);
  }
  return named.length > 0 && random.chance(0.7) ? random.pick(named).text : literal(draft, type);
}

/** An operation whose first operand of that type is the override with this name. */
export function computedFrom(draft: Draft, type: ScalarType, override: string): string {
  const operands = [override];
  return constantOperation(draft, type, (part) => (part === type && operands.pop()) || constant(draft, part, 1, true));
}
