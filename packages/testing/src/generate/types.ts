import {
  arrayOf,
  bool,
  f16,
  f32,
  i32,
  isIndexable,
  matrixOf,
  type ScalarType,
  type StructType,
  sameType,
  structOf,
  Trait,
  type Type,
  u32,
  vectorOf,
} from "@nanoshade/ir";
import { times } from "../random.ts";
import type { Draft } from "./draft.ts";

export const isShareable = (type: Type): boolean => (type.traits & Trait.HostShareable) !== 0;

export const anyType = (draft: Draft): Type => draft.random.pick(draft.types);

export const shareableType = (draft: Draft): Type => draft.random.pick(draft.types.filter(isShareable));

export const numericScalars = (draft: Draft): ScalarType[] =>
  draft.extensions.has("f16") ? [u32, i32, f32, f16] : [u32, i32, f32];

/** Whether members, indices and components lead from one type to the other. */
export function contains(outer: Type, wanted: Type): boolean {
  if (sameType(outer, wanted)) return true;
  if (outer.kind === "struct") return outer.members.some(({ type }) => contains(type, wanted));
  return isIndexable(outer) && contains(outer.element, wanted);
}

/** Declares a structure. Now and then a member gets more padding than it needs. */
export function declareStruct(draft: Draft, types: readonly Type[], names: readonly string[] = []): StructType {
  const { random } = draft;
  const fields = types.map((type, i) => {
    const mayPad = (type.traits & Trait.FixedSize) !== 0 && random.chance(0.15);
    const size = mayPad && random.chance(0.5) ? type.size + 4 * random.between(1, 4) : undefined;
    return {
      name: names[i] ?? draft.name("m"),
      type,
      size,
      align: mayPad && !size ? random.pick([16, 32]) : undefined,
    };
  });
  const struct = structOf(draft.name("S"), fields);
  const members = fields.map(({ name, type, size, align }) => {
    const attribute = size ? `@size(${size}) ` : align && align >= type.align ? `@align(${align}) ` : "";
    return `${attribute}${name}: ${draft.spell(type)}`;
  });
  draft.declare(`struct ${struct.name} { ${members.join(", ")} }`);
  return struct;
}

/** Chooses the types that a program works with. */
export function chooseTypes(draft: Draft): void {
  const { random, types } = draft;
  if (draft.wants("f16", 0.15)) draft.extensions.add("f16");
  const scalars = numericScalars(draft);
  const floats = scalars.slice(2);
  types.push(...scalars, u32, i32, bool);
  for (let i = random.between(1, 3); i > 0; i--) {
    types.push(vectorOf(random.chance(0.1) ? bool : random.pick(scalars), random.between(2, 4)));
  }
  // Only this type can hold a ballot.
  if (draft.wants("subgroups", 0.08)) types.push(vectorOf(u32, 4));
  if (draft.wants("matrices", 0.4)) {
    const matrix = matrixOf(random.pick(floats), random.between(2, 4), random.pick([2, 3, 3, 4]));
    types.push(matrix, matrix.element);
  }
  const part = (): Type => {
    const small = types.filter((type) => type.size <= 96 && (isShareable(type) || random.chance(0.2)));
    // The later types are the composite ones.
    return small[Math.max(random.below(small.length), random.below(small.length))];
  };
  for (let round = 0; round < 2; round++) {
    if (draft.wants("arrays", 0.45)) {
      const element = part();
      // Passes treat long arrays differently.
      types.push(arrayOf(element, random.chance(0.12) ? Math.ceil(264 / element.size) : random.between(1, 4)));
    }
    if (draft.wants("structs", 0.45)) types.push(declareStruct(draft, times(random.between(1, 3), part)));
  }
  if (random.chance(0.1)) draft.alias(anyType(draft));
}
