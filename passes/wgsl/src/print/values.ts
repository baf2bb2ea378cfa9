import type { ConstDeclaration, ScalarType, StructType, Type } from "@nanoshade/ir";
import {
  abstractFloat,
  arithmeticOf,
  componentOf,
  f16,
  f32,
  i32,
  isComposite,
  isNumeric,
  isZero,
  MAX_F32,
  partOf,
  partType,
  type Scalar,
  scalarOf,
  scaleByPowerOfTwo,
  u32,
  type Value,
  withScalar,
} from "@nanoshade/ir";
import { isTable } from "./tables.ts";
import { generatorOf, isSpellable, TypePrinter } from "./types.ts";

/** The shortest decimal that reads back as the same value of the type. */
function shortestDecimal(value: number, type: ScalarType): number {
  // WGSL may round a literal either way. Browsers take the nearest f32, but truncate to f16, so that is given exactly.
  if (
    type !== f32 ||
    (Number.isInteger(value) && Math.abs(value) < 1e15) ||
    (Number.isInteger(value * 256) && Math.abs(value) < 4096)
  )
    return value;
  // A quotient of two exact numbers is the double nearest to the decimal, and is far cheaper than text.
  for (let scale = 10; scale <= 1e12 && Math.abs(value) > 1e-3 && Math.abs(value) < 1e5; scale *= 10) {
    const candidate = Math.round(value * scale) / scale;
    if (Math.fround(candidate) === value) return candidate;
  }
  // Trailing zeros fall away, so a search from six digits also finds the shorter ones.
  for (let digits = 6; digits < 10; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value && Math.abs(candidate) <= MAX_F32) return candidate;
  }
  return value;
}

function floatLiteral(value: number, type: ScalarType): string {
  if ((value | 0) === value) return Object.is(value, -0) ? "-0.0" : `${value | 0}.0`;
  const text = String(shortestDecimal(value, type));
  return text.includes(".") || text.includes("e") ? text : `${text}.0`;
}

/** Spells constant values. */
export class ValuePrinter extends TypePrinter {
  /** With `bare`, an i32 or f32 has no suffix: the caller knows that its place makes it concrete, and of that type. */
  value(value: Value, type: Type, bare: boolean): string {
    if (!isComposite(value)) return this.scalar(value, type as ScalarType, bare);
    const name = isTable(value, type) ? this.tables.nameFor(value, type) : undefined;
    return name ? this.names.of(name) : this.composite(value, type);
  }

  /** The initializer of a `const` at module scope, which is where its value is written if it is a table. */
  protected definition({ symbol, value }: ConstDeclaration): string {
    const isDefinedHere = isComposite(value) && this.tables.isDefinedBy(value, symbol);
    return isDefinedHere && isTable(value, symbol.type)
      ? this.composite(value, symbol.type)
      : this.value(value, symbol.type, false);
  }

  protected composite(value: readonly Value[], type: Type): string {
    if (type.kind === "struct" && type.resultOf) return this.builtinResult(value, type);
    const spellable = isSpellable(type);
    if (spellable && isZero(value)) return `${this.type(type)}()`;
    const isSplat = type.kind === "vector" && value.every((component) => Object.is(component, value[0]));
    const count = isSplat ? 1 : type.kind === "array" ? type.count : value.length;
    let parts = this.value(partOf(value, type, 0), partType(type, 0), spellable);
    for (let i = 1; i < count; i++)
      parts = this.room.fit(`${parts}, ${this.value(partOf(value, type, i), partType(type, i), spellable)}`);
    return `${this.constructorOf(type)}(${parts})`;
  }

  /** The type, or else the generator that infers it from its operands. */
  protected constructorOf(type: Type): string {
    return isSpellable(type) ? this.type(type) : this.names.predeclared(isNumeric(type) ? generatorOf(type) : "array");
  }

  /** The first of some values, which takes the type that they have in common. */
  protected firstOf(values: string): string {
    return `${this.names.predeclared("array")}(${values})[0]`;
  }

  private scalar(value: Scalar, type: ScalarType, bare: boolean): string {
    // The lowest integers have no literal: theirs would be the negation of one that is too large.
    if (typeof value === "bigint") return value === -(2n ** 63n) ? `(${value + 1n} - 1)` : String(value);
    if (type === i32) return bare ? String(value) : value === -(2 ** 31) ? `${this.type(i32)}(${value})` : `${value}i`;
    if (type === u32) return `${value}u`;
    if (type.family === "bool") return value ? "true" : "false";
    if (type === f16) this.extensions.add("f16");
    return floatLiteral(value, type) + (type === f16 ? "h" : type === f32 && !bare ? "f" : "");
  }

  /** The only way to write such a structure is a call that gives it. */
  private builtinResult(value: Value, type: StructType): string {
    const operandType = type.members[0].type;
    const [first, second] = [partOf(value, type, 0), partOf(value, type, 1)];
    if (type.resultOf !== "modf" && type.resultOf !== "frexp") return this.type(type);
    const { round } = arithmeticOf(scalarOf(operandType), false);
    let fits = true;
    const join = (i: number): number => {
      const [rounded, rest] = [Number(componentOf(first, i)), Number(componentOf(second, i))];
      // A fraction is 1 only if it was rounded up to it.
      const fraction = Math.abs(rounded) === 1 ? rounded * (1 - 2 ** -25) : rounded;
      // So was a whole part that leaves no room for its fraction.
      const whole = fraction + rest - rest === fraction ? rest : rest - Math.sign(rest);
      const joined = type.resultOf === "modf" ? fraction + whole : scaleByPowerOfTwo(fraction, rest);
      fits &&= round(joined) === joined;
      return joined;
    };
    const operand = isComposite(first) ? first.map((_, i) => join(i)) : join(0);
    const call = (value: Value, valueType: Type): string =>
      `${this.names.predeclared(type.resultOf as string)}(${this.value(value, valueType, false)})`;
    if (fits) return call(operand, operandType);
    // It was the result of an abstract operand, and is made concrete by standing beside one that is.
    return this.firstOf(`${call(operand, withScalar(operandType, abstractFloat))}, ${call(first, operandType)}`);
  }
}
