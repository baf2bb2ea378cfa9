import { type Annotation, defineAnnotation } from "./annotations.ts";
import type { Sym } from "./symbol.ts";

/**
 * Marks a symbol whose value a target may keep at medium precision. A target with no such mark computes it in full.
 * It belongs to no one language, because a pass that merges two values must not put a relaxed one in place of a full one.
 */
export const relaxedPrecision: Annotation<true> = defineAnnotation("relaxed-precision");

/** Whether a symbol may be kept at medium precision. */
export const isRelaxed = (symbol: Sym): boolean => relaxedPrecision.get(symbol) !== undefined;

export const relaxedIf = (relaxed: boolean | undefined, symbol: Sym): Sym =>
  relaxed ? relaxedPrecision.put(symbol, true) : symbol;
