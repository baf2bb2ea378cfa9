/** The numbers that literals and inputs are made of. */
import { f16, MAX_F16, MAX_F32, roundToF16, type ScalarType } from "@nanoshade/ir";
import type { Random } from "./random.ts";

/**
 * - `edges`: small numbers, and those at which operations wrap, saturate or round.
 * - `exact`: the same integers, and floats so short that sums of their products are exact even in f16.
 * - `mild`: what an application might supply. Counts are small, and floats lie between 0 and 2.
 */
export type Palette = "edges" | "exact" | "mild";

const INTEGER_EDGES = [
  0, 0, 1, -1, -1, -2, 31, 32, 33, 127, 128, -128, -129, 255, 256, 65535, 65536, 0x7fffffff, -0x80000000, -0x80000000,
  -0x7fffffff, 0x1000001, 0x55555555,
];
const FLOAT_EDGES = [0, -0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 255, MAX_F16, -MAX_F16, 2 ** -14, 2 ** -24];
const F32_EDGES = [2 ** 24, 2 ** 31, -(2 ** 31), 2 ** 32, -(2 ** 33), 2 ** -126, 2 ** -149, MAX_F32, -MAX_F32];

function integer(random: Random, palette: Palette): number {
  if (palette === "mild") return random.between(0, 4) + Number(random.chance(0.5));
  const kind = random.fraction();
  return kind < 0.45 ? random.between(0, 8) : kind < 0.8 ? random.pick(INTEGER_EDGES) : random.word();
}

function float(random: Random, palette: Palette, type: ScalarType): number {
  if (palette === "mild") return random.between(1, 2000) / 1024;
  const kind = random.fraction();
  if (palette === "exact" || kind < 0.45) return random.between(-16, 16) / 2;
  if (kind < 0.75) return (random.fraction() - 0.4) * 10;
  return random.pick(kind < 0.93 || type === f16 ? FLOAT_EDGES : F32_EDGES);
}

/** A finite value of the type. A `bool` is 0 or 1. */
export function randomScalar(random: Random, type: ScalarType, palette: Palette): number {
  switch (type.family) {
    case "bool":
      return random.below(2);
    case "signed":
      return integer(random, palette) | 0;
    case "unsigned":
      return integer(random, palette) >>> 0;
    case "float":
      return (type === f16 ? roundToF16 : Math.fround)(float(random, palette, type));
  }
}
