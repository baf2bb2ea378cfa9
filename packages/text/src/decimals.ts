import { f32, MAX_F32, type ScalarType } from "@nanoshade/ir";

/** The shortest decimal that reads back as the same value of the type. */
function shortestDecimal(value: number, type: ScalarType): number {
  // Compilers take the nearest f32 to a literal, but some truncate to f16, so that is given exactly.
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

/** A finite float as a short decimal that reads back exactly. It has a point or an exponent, and no suffix. */
export function floatLiteral(value: number, type: ScalarType): string {
  if ((value | 0) === value) return Object.is(value, -0) ? "-0.0" : `${value | 0}.0`;
  const text = String(shortestDecimal(value, type));
  return text.includes(".") || text.includes("e") ? text : `${text}.0`;
}
