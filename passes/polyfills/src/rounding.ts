/** Converts f32 to f16 under a rounding mode. A plain conversion may round either way, so this works on the bits. */

import { type Builder, type Expression, f16, node, type Rounding, u32, vectorOf, withScalar } from "@nanoshade/ir";

const HALF_INFINITY = 0x7c00;
const HALF_NAN = 0x7e00;

/** The exponent field of the least f32 that is a normal f16. */
const LEAST_NORMAL = 113;

function roundedScalar(b: Builder, x: Expression, rounding: Rounding): Expression {
  const bits = b.let(node("bitcast", u32, undefined, [x], b.span), "bits");
  const magnitude = b.let(b.op("&", bits, 0x7fffffff), "magnitude");
  const exponent = b.let(b.op(">>", magnitude, 23), "exponent");
  const digits = b.let(b.op("|", b.op("&", bits, 0x7fffff), b.op("<<", b.op("min", exponent, 1), 23)), "digits");
  // A normal f16 has 13 digits fewer, and one below that has fewer still.
  const dropped = b.let(
    b.op("-", LEAST_NORMAL + 13, b.op("clamp", exponent, LEAST_NORMAL - 12, LEAST_NORMAL)),
    "dropped",
  );
  const scale = b.op("<<", b.op("-", b.op("max", exponent, LEAST_NORMAL), LEAST_NORMAL), 10);
  const kept = b.let(b.op("+", scale, b.unguarded(">>", digits, dropped)), "kept");
  const unit = b.let(b.unguarded("<<", 1, dropped), "unit");
  const rest = b.op("&", digits, b.op("-", unit, 1));
  let rounded = b.op("min", kept, HALF_INFINITY - 1);
  if (rounding === "nearest-even") {
    const isUp = b.op(">", b.op("+", rest, b.op("&", kept, 1)), b.op(">>", unit, 1));
    rounded = b.op("min", b.op("+", kept, b.convert(isUp, u32)), HALF_INFINITY);
  } else if (rounding !== "toward-zero") {
    const away = b.op("min", b.op("+", kept, b.op("min", rest, 1)), HALF_INFINITY);
    rounded = b.op("select", rounded, away, b.op(rounding === "up" ? "==" : "!=", bits, magnitude));
  }
  const special = b.op("select", b.u32(HALF_INFINITY), HALF_NAN, b.op(">", magnitude, 0x7f800000));
  const half = b.op(
    "|",
    b.op("select", rounded, special, b.op("==", exponent, 0xff)),
    b.op("&", b.op(">>", bits, 16), 0x8000),
  );
  return b.part(node("bitcast", vectorOf(f16, 2), undefined, [half], b.span), 0);
}

/** The operand can be evaluated any number of times. */
export function roundedToHalf(b: Builder, x: Expression, rounding: Rounding): Expression {
  if (x.type.kind !== "vector") return roundedScalar(b, x, rounding);
  const parts = Array.from({ length: x.type.count }, (_, i) => roundedScalar(b, b.part(x, i), rounding));
  return b.construct(withScalar(x.type, f16), parts);
}
