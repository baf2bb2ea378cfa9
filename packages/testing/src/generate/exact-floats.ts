/**
 * How a portable program keeps its floats the same on every GPU. Each float that it holds is a short multiple of a
 * quarter (for f16, of a half), so a sum of products is exact however it is rounded, fused or reordered. Anything
 * inexact is written straight to a buffer, where it can be held to WGSL's accuracy bounds.
 */
import { f16, f32, i32, scalarOf, type Type, u32 } from "@nanoshade/ir";
import { times } from "../random.ts";
import type { Draft } from "./draft.ts";
import { runtime } from "./operands.ts";
import type { Site } from "./site.ts";

/** Brings an exact value back to a short one. */
export function exactly(draft: Draft, type: Type, text: string): string {
  const name = `shorten_${type.name.replace(/\W/g, "")}`;
  draft.declareOnce(name, () => {
    const [steps, limit] = scalarOf(type) === f16 ? [2, 16] : [4, 256];
    const result =
      type.kind === "matrix"
        ? `${type.name}(${times(type.count, (i) => exactly(draft, type.element, `x[${i}]`)).join(", ")})`
        : `clamp(trunc(x * ${steps}), ${type.name}(-${limit}), ${type.name}(${limit})) * ${1 / steps}`;
    return `fn ${name}(x: ${type.name}) -> ${type.name} { return ${result}; }`;
  });
  return `${name}(${text})`;
}

export interface InexactOperation {
  /** `$a` is a short f32, `$u` an exact one from 0 up to 1, `$i` an i32 and `$w` a u32. */
  readonly pattern: string;
  /** The error that WGSL allows on those operands is at most `absolute` plus this many units in the last place. */
  readonly ulps: number;
  readonly absolute: number;
}

const ULP = 2 ** -23;
const row = (pattern: string, ulps: number, absolute = 0): InexactOperation => ({ pattern, ulps, absolute });

/** The buffer `inexact` has, for each invocation, an f32 for each of these. An inherited bound is worked out. */
export const INEXACT_OPERATIONS: readonly InexactOperation[] = [
  row("$a / ($u + 0.5)", 2.5),
  row("($a + 0.125) % 0.75", 0),
  row("ldexp($a, $i % 8)", 0),
  row("sin($u * 6 - 3)", 0, 2 ** -11),
  row("cos($u * 6 - 3)", 0, 2 ** -11),
  row("tan($u * 2 - 1)", 2.5, 5 * 2 ** -11),
  row("asin($u * 1.5 - 0.75)", 4104, 6.81e-5),
  row("acos($u * 0.5 + 0.25)", 4104, 6.77e-5),
  row("atan($a)", 4096),
  row("atan2($u + 0.5, $u + 0.5)", 4096),
  row("sinh($u * 4 - 2)", 1, 27 * ULP),
  row("cosh($u * 4 - 2)", 8),
  row("tanh($u * 4 - 2)", 0, 1e-5),
  row("asinh($u)", 3, 10 * ULP),
  row("acosh($u + 1.5)", 3, 6 * ULP),
  row("atanh($u - 0.5)", 3, 4 * ULP),
  row("exp($u * 4 - 2)", 7),
  row("exp2($u * 4 - 2)", 7),
  row("log($u * 1.5 + 0.5)", 0, 2 ** -21),
  row("log2($u * 1.5 + 0.5)", 0, 2 ** -21),
  row("pow($u * 1.5 + 0.5, $u * 2)", 14),
  row("sqrt($u + 0.5)", 4.5),
  row("inverseSqrt($u + 0.5)", 2),
  row("degrees($a)", 2),
  row("radians($a)", 2),
  row("length(vec2($u + 0.5, $u))", 4.5),
  row("distance(vec2($u + 1.5, $u), vec2($u, $u))", 4.5),
  row("normalize(vec2($u + 0.5, $u)).x", 7),
  row("reflect(vec2($u, $u), vec2($u, $u)).y", 1, 4 * ULP),
  row("smoothstep($u - 1, $u + 0.5, $u)", 3, 6 * ULP),
  row("unpack4x8unorm($w).y", 3),
  row("unpack4x8snorm($w).z", 3),
  row("unpack2x16unorm($w).x", 3),
  row("unpack2x16snorm($w).y", 3),
];

export function inexactResult(site: Site): string | undefined {
  const { draft } = site;
  const target = site.routine.launch?.inexact;
  const position = draft.random.below(INEXACT_OPERATIONS.length);
  const { pattern } = INEXACT_OPERATIONS[position];
  if (!target || draft.takenBuiltins.some((name) => pattern.startsWith(name))) return undefined;
  const value = pattern.replace(/\$[auiw]/g, (hole) => {
    const operand = runtime(site, hole === "$i" ? i32 : hole === "$w" ? u32 : f32, 1);
    return hole === "$u" ? `fract(${operand} * 0.203125)` : operand;
  });
  return `${target}[${position}] = ${value};`;
}
