/** Operands that WGSL rejects as soon as their values are known, even if the rest of the call is not. */
import type { Expression } from "../tree/node.ts";
import { abstractFloat, abstractInt, f16, i32, Scalars, scalarOf } from "../types/numeric.ts";
import { componentOf, isComposite, type Scalar, type Value } from "../values/value.ts";
import type { Builtin } from "./builtin.ts";
import type { BuiltinName } from "./table.ts";
import { textureRoles } from "./textures.ts";

/** Says what is wrong with the operands, if anything is. */
type Constraint = (args: readonly Expression[], builtin: Builtin) => string | undefined;

const known = (arg: Expression | undefined): Value | undefined => (arg?.kind === "constant" ? arg.op.value : undefined);

/** Whether the operands are both known, and some pair of their components passes the test. */
function anyPair(a: Expression, b: Expression, test: (x: Scalar, y: Scalar) => boolean): boolean {
  const left = known(a);
  const right = known(b);
  if (left === undefined || right === undefined) return false;
  const count = isComposite(left) ? left.length : isComposite(right) ? right.length : 1;
  for (let i = 0; i < count; i++) if (test(componentOf(left, i), componentOf(right, i))) return true;
  return false;
}

const anyOutside = (arg: Expression, low: number, high: number): boolean =>
  anyPair(arg, arg, (x) => x < low || x > high);

const division: Constraint = ([left, right]) => {
  if (!(left.type.bit & Scalars.integer)) return undefined;
  if (anyPair(right, right, (divisor) => Number(divisor) === 0)) return "integer division by zero";
  const lowest = scalarOf(left.type) === i32 ? -(2 ** 31) : -(2n ** 63n);
  const overflows = anyPair(left, right, (x, y) => x === lowest && Number(y) === -1);
  return overflows ? `dividing ${lowest} by -1 overflows ${scalarOf(left.type).name}` : undefined;
};

const shift: Constraint = ([left, right], { name }) => {
  const scalar = scalarOf(left.type);
  if (scalar === abstractInt) return undefined;
  if (anyOutside(right, 0, 31)) return `a shift of ${scalar.name} must be by fewer than 32 places`;
  const limit = scalar === i32 ? 2 ** 31 : 2 ** 32;
  const losesBits = (x: Scalar, y: Scalar): boolean => {
    const shifted = Number(x) * 2 ** Number(y);
    return shifted >= limit || shifted < -limit;
  };
  return name === "<<" && anyPair(left, right, losesBits) ? `the shift overflows ${scalar.name}` : undefined;
};

const bitRange: Constraint = (args) =>
  anyPair(args[args.length - 2], args[args.length - 1], (offset, count) => Number(offset) + Number(count) > 32)
    ? "the offset and the count must add up to at most 32"
    : undefined;

function inRange(arg: Expression, what: string, low: number, high: number, constant: boolean): string | undefined {
  if (constant && known(arg) === undefined) return `the ${what} must be a const-expression`;
  return anyOutside(arg, low, high) ? `the ${what} must be from ${low} to ${high}` : undefined;
}

const sampling: Constraint = (args, builtin) => {
  const last = args[args.length - 1];
  // Of a sampling function's operands, only the offset can be a vector of integers.
  const hasOffset = last.type.kind === "vector" && last.type.scalar === i32;
  const hasComponent = textureRoles(builtin, args)[0] === "component";
  return (
    (hasOffset ? inRange(last, "offset", -8, 7, true) : undefined) ??
    (hasComponent ? inRange(args[0], "component", 0, 3, true) : undefined)
  );
};

const CONSTRAINTS: { readonly [Name in BuiltinName]?: Constraint } = {
  "/": division,
  "%": division,
  "<<": shift,
  ">>": shift,
  extractBits: bitRange,
  insertBits: bitRange,
  clamp: ([, low, high]) =>
    anyPair(low, high, (x, y) => x > y) ? "the low bound of 'clamp' is greater than its high bound" : undefined,
  smoothstep: ([low, high]) =>
    anyPair(low, high, (x, y) => x === y) ? "the two edges of 'smoothstep' must differ" : undefined,
  // Its domain is that of exp2(y * log2(x)).
  pow: ([base, exponent]) =>
    anyPair(base, exponent, (x, y) => x < 0 || (x === 0 && y <= 0))
      ? "'pow' is not defined for these operands"
      : undefined,
  ldexp([fraction, exponent]) {
    const scalar = scalarOf(fraction.type);
    const limit = scalar === f16 ? 16 : scalar === abstractFloat ? 1024 : 128;
    return anyOutside(exponent, -Infinity, limit) ? `the exponent must be at most ${limit}` : undefined;
  },
  subgroupBroadcast: ([, id]) => inRange(id, "invocation id", 0, 127, true),
  quadBroadcast: ([, id]) => inRange(id, "invocation id", 0, 3, true),
  subgroupShuffle: ([, id]) => inRange(id, "invocation id", 0, 127, false),
  subgroupShuffleUp: ([, delta]) => inRange(delta, "delta", 0, 127, false),
  subgroupShuffleDown: ([, delta]) => inRange(delta, "delta", 0, 127, false),
  subgroupShuffleXor: ([, mask]) => inRange(mask, "mask", 0, 127, false),
  textureGather: sampling,
  textureGatherCompare: sampling,
  textureSample: sampling,
  textureSampleBias: sampling,
  textureSampleCompare: sampling,
  textureSampleCompareLevel: sampling,
  textureSampleGrad: sampling,
  textureSampleLevel: sampling,
};

const BY_NAME: ReadonlyMap<string, Constraint> = new Map(Object.entries(CONSTRAINTS));

/** What is wrong with the constant operands of a well-typed call, if anything is. */
export function brokenConstraint(builtin: Builtin, args: readonly Expression[]): string | undefined {
  return BY_NAME.get(builtin.name)?.(args, builtin);
}
