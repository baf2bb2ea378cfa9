import { arrayOf, definePass, FACTS, Inexpressible, laidOutArray, Trait, type Type } from "@nanoshade/ir";
import { asType, MOVES_VARIABLES, moveGlobals, type Storage, stored, withParts } from "./storage.ts";

const MAX_ALIGNMENT = 16;

/** The greatest alignment that an offset has. */
const alignmentOf = (offset: number): number => Math.min(offset & -offset || MAX_ALIGNMENT, MAX_ALIGNMENT);

/** Finds storage for types that asks for no more alignment than their places have. */
class Loosener {
  private readonly known = new Map<Type, Map<number, Storage | undefined>>();

  loosened(type: Type, alignment: number): Storage | undefined {
    if (type.align <= alignment && !(type.traits & Trait.HasMisalignedPart)) return undefined;
    const byAlignment = this.known.get(type) ?? new Map<number, Storage | undefined>();
    if (!byAlignment.has(alignment)) this.known.set(type, byAlignment.set(alignment, this.loosen(type, alignment)));
    return byAlignment.get(alignment);
  }

  private loosen(type: Type, alignment: number): Storage | undefined {
    switch (type.kind) {
      case "vector":
        return asType(arrayOf(type.scalar, type.count));
      case "matrix": {
        const column = this.loosened(type.element, alignment) as Storage;
        return asType(laidOutArray(column.type, type.count, type.stride), column);
      }
      case "array":
        return withParts(type, (element) => this.loosened(element, Math.min(alignment, alignmentOf(type.stride))));
      case "struct": {
        const offsets = type.members.map(({ offset }) => offset).sort((a, b) => a - b);
        const following = new Map(offsets.map((offset, i) => [offset, offsets[i + 1] ?? Infinity]));
        return withParts(type, (member, position) => {
          const { offset } = type.members[position];
          // A structure's size is rounded up to its alignment, which must not take it into the next member.
          const room = (following.get(offset) as number) - offset;
          return this.loosened(
            member,
            Math.min(alignment, alignmentOf(offset), alignmentOf(member.size > room ? room : 0)),
          );
        });
      }
      default:
        return undefined;
    }
  }
}

/**
 * HLSL's packing and the scalar layout put vectors at offsets where WGSL cannot. An array of scalars can be anywhere.
 *
 * Before: `struct S { a: f32, @offset(4) v: vec3f } … x = s.v;`
 * After:  `struct S { a: f32, v: array<f32, 3> } … x = vec3f(s.v[0], s.v[1], s.v[2]);`
 */
export const splitMisalignedVectors = definePass({
  name: "split-misaligned-vectors",
  summary: "Keeps each vector that WGSL cannot align as an array of scalars",
  requires: [...MOVES_VARIABLES.requires, "row-major-matrix", "matrix-stride"],
  removes: ["misaligned-part"],
  introduces: [...MOVES_VARIABLES.introduces, "array-stride"],
  run(tree) {
    if (!FACTS["misaligned-part"].holds(tree)) return tree;
    const loosener = new Loosener();
    return moveGlobals(tree, (global, { element }) => {
      const storage = loosener.loosened(element, MAX_ALIGNMENT);
      if (!((storage?.type ?? element).traits & Trait.HasMisalignedPart)) return stored(global, storage);
      throw new Inexpressible(
        tree,
        `the layout of '${global.name}', whose parts overlap or are misaligned`,
        global.symbol.span,
      );
    });
  },
});
