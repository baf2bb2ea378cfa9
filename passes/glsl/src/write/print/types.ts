/** Spells types. */

import { f16, Inexpressible, isNumeric, type StructType, structOf, type TextureType, type Type } from "@nanoshade/ir";
import type { Printer } from "./printer.ts";

/** The name of each scalar, and what comes before `vec` for it. */
const SCALARS: Readonly<Record<string, readonly [name: string, prefix: string]>> = {
  bool: ["bool", "b"],
  i32: ["int", "i"],
  u32: ["uint", "u"],
  f32: ["float", ""],
  f16: ["float16_t", "f16"],
};

/** WebGL's limit. */
const MAX_STRUCT_NESTING = 4;

/** GLSL ES 3.00 has no arrays of arrays, so an inner one is the only member of a structure. This gives that. */
export function rowOf(p: Printer, array: Type): StructType | undefined {
  if (p.isVulkan || array.kind !== "array" || array.element.kind !== "array") return undefined;
  let innermost: Type = array;
  while (innermost.kind === "array") innermost = innermost.element;
  const rows = p.rows.get(innermost) ?? new Map<string, StructType>();
  const row = rows.get(array.element.name) ?? structOf("Row", [{ name: "items", type: array.element }]);
  p.rows.set(innermost, rows.set(array.element.name, row));
  return row;
}

/** Sees that the structures in a type are declared, and gives how deeply they nest. */
function useStructs(p: Printer, type: Type): number {
  if (type.kind === "array") return useStructs(p, rowOf(p, type) ?? type.element);
  if (type.kind !== "struct") return 0;
  const known = p.usedStructs.get(type);
  if (known) return known;
  const nesting = 1 + type.members.reduce((most, member) => Math.max(most, useStructs(p, member.type)), 0);
  if (nesting > MAX_STRUCT_NESTING && !p.isVulkan) {
    const feature = `'${type.name}' for WebGL 2, since structures and arrays of arrays nest over ${MAX_STRUCT_NESTING} deep in it`;
    throw new Inexpressible(p.tree, feature, p.room.span);
  }
  p.structs.add(type);
  p.usedStructs.set(type, nesting);
  return nesting;
}

/** A type, in the two parts that stand before and after a name. */
function partsOf(p: Printer, type: Type): [string, string] {
  if (type.kind === "array") {
    const [element, sizes] = partsOf(p, rowOf(p, type) ?? type.element);
    return [element, `[${type.count || ""}]${sizes}`];
  }
  if (type.kind === "atomic") return partsOf(p, type.element);
  if (type.kind === "struct") useStructs(p, type);
  if (!isNumeric(type)) return [type.kind === "struct" ? p.names.of(type) : "void", ""];
  if (type.scalar === f16) p.extensions.add("GL_EXT_shader_explicit_arithmetic_types_float16");
  const [name, prefix] = SCALARS[type.scalar.name];
  if (type.kind !== "matrix") return [type.kind === "scalar" ? name : `${prefix}vec${type.count}`, ""];
  return [`${prefix}mat${type.count}${type.count === type.element.count ? "" : `x${type.element.count}`}`, ""];
}

export const typeText = (p: Printer, type: Type): string => partsOf(p, type).join("");

/** A type and a name. `declare` gives the name, and is called once the type has been spelled, since it may hide that. */
export function declarationText(p: Printer, type: Type, declare: () => string): string {
  const [element, sizes] = partsOf(p, type);
  return `${element} ${declare()}${sizes}`;
}

/** As `isampler2DArray`, where `kind` is `sampler`, `texture` or `image`. GLSL ES keeps one dimension in two. */
export function textureText({ shape, element }: TextureType, kind: string, isVulkan: boolean): string {
  const { dimension, multisampled, arrayed } = shape;
  const extent = dimension === "cube" ? "Cube" : dimension === "1d" && !isVulkan ? "2D" : dimension.toUpperCase();
  return `${SCALARS[element.name][1]}${kind}${extent}${multisampled ? "MS" : ""}${arrayed ? "Array" : ""}`;
}
