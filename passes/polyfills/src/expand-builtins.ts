import {
  type Builder,
  type BuiltinName,
  definePass,
  type Expression,
  f32,
  Has,
  i32,
  make,
  partCount,
  rewrite,
  type ScalarType,
  scalarOf,
  storedType,
  u32,
  vectorOf,
} from "@nanoshade/ir";
import { betweenBarriers } from "@nanoshade/transform";

type Expansion = (b: Builder, ...args: Expression[]) => Expression;

const vec4u = vectorOf(u32, 4);

function dot(b: Builder, left: Expression, right: Expression): Expression {
  const products = b.pin(b.op("*", left, right));
  const terms = Array.from({ length: partCount(products.type) }, (_, i) => b.part(products, i));
  return terms.reduce((sum, term) => b.op("+", sum, term));
}

function packBytes(b: Builder, lanes: Expression): Expression {
  return dot(b, b.op("&", b.convert(lanes, u32), 0xff), make.constant(vec4u, [1, 1 << 8, 1 << 16, 1 << 24]));
}

/** Moves each byte to the top of a word and back down, which also extends its sign for i32. */
function unpackBytes(b: Builder, word: Expression, scalar: ScalarType): Expression {
  const atTop = b.op("<<", b.splat(word, vec4u), make.constant(vec4u, [24, 16, 8, 0]));
  return b.op(">>", b.convert(atTop, scalar), 24);
}

const EXPANSIONS: { readonly [Name in BuiltinName]?: Expansion } = {
  "%"(b, ...args) {
    const [dividend, divisor] = b.pinAll(args);
    return b.op("-", dividend, b.op("*", b.unguarded("/", dividend, divisor), divisor));
  },
  saturate: (b, x) => b.op("clamp", x, 0, 1),
  dot,
  // The position of a bit that is not there is -1, so these give 32 for zero.
  countLeadingZeros: (b, x) => b.convert(b.op("-", 31, b.op("firstLeadingBit", b.convert(x, u32))), scalarOf(x.type)),
  countTrailingZeros: (b, x) =>
    b.convert(b.op("min", b.op("firstTrailingBit", b.convert(x, u32)), 32), scalarOf(x.type)),
  pack4xI8: packBytes,
  pack4xU8: packBytes,
  pack4xI8Clamp: (b, lanes) => packBytes(b, b.op("clamp", lanes, -128, 127)),
  pack4xU8Clamp: (b, lanes) => packBytes(b, b.op("min", lanes, 255)),
  unpack4xI8: (b, word) => unpackBytes(b, word, i32),
  unpack4xU8: (b, word) => unpackBytes(b, word, u32),
  dot4I8Packed: (b, x, y) => dot(b, unpackBytes(b, x, i32), unpackBytes(b, y, i32)),
  dot4U8Packed: (b, x, y) => dot(b, unpackBytes(b, x, u32), unpackBytes(b, y, u32)),
  workgroupUniformLoad(b, given) {
    const pointer = b.pin(given);
    return betweenBarriers(b, () =>
      storedType(pointer.type).kind === "atomic" ? b.op("atomicLoad", pointer) : b.load(pointer),
    );
  },
  textureSampleBaseClampToEdge(b, ...args) {
    const [texture, sampler, coords] = b.pinAll(args);
    const halfTexel = b.pin(b.op("/", 0.5, b.convert(b.op("textureDimensions", texture), f32)));
    const inside = b.op("min", b.op("max", coords, halfTexel), b.op("-", 1, halfTexel));
    return b.op("textureSampleLevel", texture, sampler, inside, b.constant(f32, 0));
  },
};

/**
 * Some builtins have no SPIR-V instruction, or only one that needs an optional feature. They are spelled out in
 * terms of others.
 *
 * Before: `saturate(x)`
 * After:  `clamp(x, 0.0, 1.0)`
 */
export const expandBuiltins = definePass({
  name: "expand-builtins",
  summary: "Spells out the builtins that SPIR-V has no instruction for",
  requires: ["division-needs-guard", "external-texture"],
  removes: ["emulated-builtin"],
  introduces: ["unproven-uniformity", "local-declaration"],
  run: rewrite({
    only: Has.EmulatedBuiltin,
    builtin: ({ op, args }, b) => EXPANSIONS[op.name as BuiltinName]?.(b, ...args),
  }),
});
