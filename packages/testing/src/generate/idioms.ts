/** The arithmetic that real shaders are full of, and that passes look for. Operators drawn one by one seldom spell it. */
import { bool, f32, i32, scalarOf, type Type, u32, vectorOf } from "@nanoshade/ir";
import { exactly } from "./exact-floats.ts";
import { runtime } from "./operands.ts";
import { filled, isFloat } from "./operations.ts";
import type { Site } from "./site.ts";

/**
 * A pattern, and how often it is chosen. `$a` to `$d` are of the wanted type, `$s` of its scalar, and `$v` and
 * `$w` are float vectors of one size. `$i` and `$j` are i32, `$u` a u32, and `$x` and `$y` are f32. A letter that is repeated
 * is the same expression. `#1` is a constant of the wanted type.
 */
type Idiom = readonly [weight: number, pattern: string];

/** Sums of products of two, which are exact on short floats, and so suit a portable program. */
const PRODUCTS: readonly Idiom[] = [
  [10, "$a * $b + $c"],
  [4, "$c + $a * $b"],
  [5, "$c - $a * $b"],
  [4, "$a * $b - $c"],
  [4, "$a * $b + $c * $d"],
  [2, "$a * $b - $c * $d"],
  [7, "($a - $b) * $c + $d"],
  [3, "$a + ($b - $a) * $s"],
  [3, "$a * (1 - $s) + $b * $s"],
  [3, "($a + $b) * $c"],
  [2, "$a * ($b + $c)"],
  [2, "$a * ($b - $c)"],
  [2, "$a * 2 - 1"],
  [3, "$a + $b + $c * $d"],
  [2, "$a + $b + $c + $d"],
  [3, "$a - $b + $c"],
  [3, "$a + ($b - $c)"],
  [1, "$a + $b - $c"],
];

const FLOATS: readonly Idiom[] = [
  ...PRODUCTS,
  [5, "$a * $b * $c"],
  [2, "$a * $b * $c * $d"],
  [2, "$a * ($b * $c)"],
  [3, "$d + $a * $b * $c"],
  [2, "$a * 0.5 + 0.5"],
  [2, "$a * $a * (3 - 2 * $a)"],
  [2, "($a * $s + $b) * $s + $c"],
  [3, "$a * $b / $c"],
  [3, "$a / ($b + $c)"],
  [2, "($a - $b) / ($c - $b)"],
  [1, "1 / sqrt(abs($a))"],
  [2, "abs($a - $b) * $c"],
  [2, "$c + abs($a + $b)"],
  [1, "abs($a) - $b"],
  [2, "max($a, #0) * $b"],
  [2, "$c * pow(abs($a), $b)"],
  [1, "exp2(-$a * $b)"],
  [1, "clamp($a * $b, #0, #1)"],
  [1, "min(max($a, $b), $c)"],
  [1, "mix($a, $b, clamp($s, 0, 1))"],
  [1, "floor($a + 0.5)"],
  [1, "$a - floor($a / $b) * $b"],
];

const FLOAT_SCALARS: readonly Idiom[] = [
  ...FLOATS,
  [4, "dot($v - $w, $v - $w)"],
  [2, "max(dot(normalize($v), $w), 0)"],
  [1, "pow(max(dot($v, $w), 0), 4)"],
  [1, "length($v - $w)"],
  [1, "inverseSqrt(dot($v, $v))"],
];

const F32: readonly Idiom[] = [...FLOAT_SCALARS, [4, "f32($u) * $a"], [3, "$a / f32($u)"], [3, "f32($i - 1)"]];

const FLOAT_VECTORS: readonly Idiom[] = [
  ...FLOATS,
  [2, "normalize($a - $b)"],
  [1, "$a / length($a)"],
  [2, "$a * max(dot($b, $c), 0)"],
  [1, "$a - 2 * dot($b, $a) * $b"],
];

const INTEGERS: readonly Idiom[] = [
  [4, "$a * $b + $c"],
  [4, "$a + $b * ($c * 4)"],
  [4, "($a * $b + $c) * 4 + $d"],
  [2, "$a * $b * $c"],
  [2, "($a + $b - 1) / $b"],
  [2, "($a + 3) / 4"],
  [1, "$a - $a / $b * $b"],
  [1, "$a / 4 % 4"],
  [1, "($a + 1) % $b"],
  [2, "($a >> ($u * 8)) & 255"],
  [1, "($a << 8) | ($b & 255)"],
  [1, "($a + 3) & ~#3"],
  [1, "$a ^ ($a >> 16)"],
  [1, "$a & ($a - 1)"],
  [1, "min($a + 1, $b - 1)"],
  [2, "select(#0, #1, $a < $b) * $c"],
];

const CONDITIONS: readonly Idiom[] = [
  [3, "!($x == $y)"],
  [2, "any(!($v == $w))"],
  [3, "abs($x) >= abs($y)"],
  [2, "abs($x - $y) < 0.25"],
  [3, "$x - $y < 0"],
  [2, "dot($v, $w) > 0"],
  [2, "$u * 2 != 0"],
  [2, "($u & 1) == 0"],
  [1, "$i % 2 != 0"],
  [2, "$i + 1 < $j"],
  [1, "($i >= 0) & ($i < $j)"],
];

function idiomsFor(type: Type, portable: boolean): readonly Idiom[] {
  if (type === bool) return portable ? CONDITIONS.filter(([, pattern]) => !pattern.includes("dot")) : CONDITIONS;
  if (type === i32 || type === u32) return INTEGERS;
  if (!isFloat(type) || type.kind === "matrix") return [];
  if (portable) return PRODUCTS;
  return type === f32 ? F32 : type.kind === "scalar" ? FLOAT_SCALARS : FLOAT_VECTORS;
}

export function idiom(site: Site, type: Type, depth: number): string | undefined {
  const { draft } = site;
  const { random } = draft;
  const idioms = idiomsFor(type, draft.portable);
  if (idioms.length === 0) return undefined;
  const [, pattern] = idioms[random.weighted(idioms.map(([weight]) => weight))];
  if (draft.takenBuiltins.some((name) => pattern.includes(`${name}(`))) return undefined;
  const scalar = scalarOf(type);
  const vector = vectorOf(isFloat(type) ? scalar : f32, random.between(2, 4));
  const types: Readonly<Record<string, Type>> = {
    s: scalar,
    v: vector,
    w: vector,
    i: i32,
    j: i32,
    u: u32,
    x: f32,
    y: f32,
  };
  const operands: Record<string, string> = {};
  const text = pattern.replace(/\$[a-z]|#\d/g, ([sigil, name]) => {
    if (sigil === "#") return filled(draft, type, Number(name));
    // An operand that is written twice has no depth, so that it neither grows nor costs twice.
    const isRepeated = pattern.split(sigil + name).length > 2;
    operands[name] ??= runtime(site, types[name] ?? type, isRepeated ? 0 : depth - 2);
    return operands[name];
  });
  return draft.portable && isFloat(type) ? exactly(draft, type, text) : `(${text})`;
}
