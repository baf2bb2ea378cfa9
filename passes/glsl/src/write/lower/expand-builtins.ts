/** Spells out, where they are called, the builtins that GLSL lacks. */

import type { Expression } from "@nanoshade/ir";
import {
  type Bitcast,
  type Builder,
  definePass,
  f16,
  rewrite,
  Scalars,
  scalarOf,
  structOf,
  type Tree,
  type Type,
  vectorOf,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { lackedBuiltins, polyfillPass } from "@nanoshade/polyfills";
import { retype } from "@nanoshade/transform";
import { type GlslOutputOptions, isForVulkan } from "../options.ts";
import { bitcast, polyfillOf } from "./polyfills.ts";

export const lackedForeignBuiltin = lackedBuiltins({
  name: "foreign-builtin-not-in-glsl",
  description: "a builtin outside the core set that GLSL lacks",
  removedBy: "expand-foreign-builtins",
  lacks: {
    modulo: Scalars.i32,
    isNan: true,
    isInf: true,
    multiplyHigh: true,
    minNumber: true,
    maxNumber: true,
    clampNumber: true,
  },
});

export const lackedCoreBuiltin = lackedBuiltins({
  name: "builtin-not-in-glsl",
  description: "a builtin that no version of GLSL has",
  removedBy: "expand-core-builtins",
  lacks: {
    // GLSL leaves the remainder of a negative integer undefined, and its `mod` rounds down.
    "%": Scalars.i32 | Scalars.float,
    dot: Scalars.integer,
    saturate: true,
    countLeadingZeros: true,
    countTrailingZeros: true,
    pack4xI8: true,
    pack4xU8: true,
    pack4xI8Clamp: true,
    pack4xU8Clamp: true,
    unpack4xI8: true,
    unpack4xU8: true,
    dot4I8Packed: true,
    dot4U8Packed: true,
    textureSampleBaseClampToEdge: true,
    workgroupUniformLoad: true,
  },
});

/**
 * Some builtins that other sources have are not in GLSL, or may be assumed never to see a NaN. This comes before the
 * guards, since what it writes can need them.
 *
 * Before: `isInf(x)`
 * After:  `(bitcast<u32>(x) & 0x7fffffffu) == 0x7f800000u`
 */
export const expandForeignBuiltins = polyfillPass({
  name: "expand-foreign-builtins",
  summary: "Spells out the builtins outside the core set that GLSL lacks",
  removes: lackedForeignBuiltin,
});

/**
 * Some of WGSL's builtins are in no version of GLSL.
 *
 * Before: `x % y`
 * After:  `x - trunc(x / y) * y`
 */
export const expandCoreBuiltins = polyfillPass({
  name: "expand-core-builtins",
  summary: "Spells out the builtins that no version of GLSL has",
  removes: lackedCoreBuiltin,
});

/** GLSL turns f16 into words, and back, only two at a time. */
function inHalves({ type, args: [operand] }: Bitcast, b: Builder): Expression | undefined {
  const [halves, pair] = [vectorOf(f16, 4), vectorOf(f16, 2)];
  if ((type === halves) === (operand.type === halves)) return undefined;
  const value = b.pin(operand);
  const half = (i: number): Expression =>
    type === halves ? bitcast(b.part(value, i), pair) : bitcast(b.swizzle(value, [2 * i, 2 * i + 1]), scalarOf(type));
  return b.construct(type, [half(0), half(1)]);
}

/** Once no builtin gives it, the result of `modf` or `frexp` is a structure like any other. */
function declaredResult(type: Type): Type | undefined {
  const isResult = type.kind === "struct" && (type.resultOf === "modf" || type.resultOf === "frexp");
  return isResult ? structOf(type.name.slice(2), type.members) : undefined;
}

/**
 * GLSL ES 3.00 lacks the builtins for bits that later versions added, and no version returns a structure.
 *
 * Before: `modf(x)`
 * After:  `let whole = trunc(x); Result(x - whole, whole)`
 */
export const expandNewerBuiltins = definePass({
  name: "expand-newer-builtins",
  summary: "Spells out the builtins that the chosen version of GLSL lacks, or has in another form",
  requires: ["bit-range-needs-guard"],
  introduces: ["local-declaration", "shift-needs-guard", "conversion-needs-guard", "early-failure"],
  run(tree: Tree, { options }: Context<GlslOutputOptions>) {
    const once = rewrite({
      builtin: (call, b) => polyfillOf(call, isForVulkan(options))?.(b, ...b.pinAll(call.args)),
      bitcast: inHalves,
    });
    // A polyfill may use another builtin that the version lacks.
    const expanded = (input: Tree): Tree => {
      const next = once(input);
      return next === input ? input : expanded(next);
    };
    const result = expanded(tree);
    return result === tree ? tree : retype(result, declaredResult);
  },
});
