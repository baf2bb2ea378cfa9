import {
  arrayOf,
  changingInterface,
  definePass,
  FACTS,
  Inexpressible,
  laidOutArray,
  Trait,
  type Type,
} from "@nanoshade/ir";
import { asType, firstUse, MOVES_VARIABLES, moveGlobals, type Storage, stored, withParts } from "@nanoshade/transform";
import { flatStorage } from "./flat-storage.ts";

const MAX_ALIGNMENT = 16;

/** The greatest alignment that an offset has. */
const alignmentOf = (offset: number): number => Math.min(offset & -offset || MAX_ALIGNMENT, MAX_ALIGNMENT);

/** Finds storage for types that asks for no more alignment than their places have. */
class Loosener {
  private readonly known = new Map<Type, Map<string, Storage | undefined>>();

  /** If `isOverlapped`, something else starts in the padding at the end of the type. */
  loosened(type: Type, alignment: number, isOverlapped = false): Storage | undefined {
    const flat = isOverlapped && flatStorage(type);
    if (flat) return flat;
    const mayShrink = isOverlapped && type.kind === "struct";
    if (type.align <= alignment && !(type.traits & Trait.HasMisalignedPart) && !mayShrink) return undefined;
    const place = `${alignment} ${mayShrink}`;
    const byPlace = this.known.get(type) ?? new Map<string, Storage | undefined>();
    if (!byPlace.has(place)) this.known.set(type, byPlace.set(place, this.loosen(type, alignment, mayShrink)));
    return byPlace.get(place);
  }

  private loosen(type: Type, alignment: number, isOverlapped: boolean): Storage | undefined {
    switch (type.kind) {
      case "vector":
        return asType(arrayOf(type.scalar, type.count));
      case "matrix": {
        const column = this.loosened(type.element, alignment) as Storage;
        return asType(laidOutArray(column.type, type.count, type.stride), column);
      }
      case "array":
        return withParts(type, (element) =>
          this.loosened(element, Math.min(alignment, alignmentOf(type.stride)), element.size > type.stride),
        );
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
            room === Infinity ? isOverlapped : member.size > room,
          );
        });
      }
      default:
        return undefined;
    }
  }
}

/**
 * HLSL's packing and the scalar layout put vectors at offsets where the natural layout cannot, and members right after
 * the last element of an array or a matrix, where it has padding. An array of scalars can start and end anywhere.
 *
 * Before: `struct S { a: f32, @offset(4) v: vec3f } … x = s.v;`
 * After:  `struct S { a: f32, v: array<f32, 3> } … x = vec3f(s.v[0], s.v[1], s.v[2]);`
 *
 * Before: `struct S { a: @stride(16) array<f32, 3>, @offset(36) b: f32 } … x = s.a[i];`
 * After:  `struct S { a: array<f32, 9>, b: f32 } … x = s.a[i * 4];`
 */
export const splitMisalignedVectors = changingInterface(
  ["bindings"],
  definePass({
    name: "split-misaligned-vectors",
    summary: "Keeps each vector or array that the natural layout cannot place as an array of scalars",
    requires: [...MOVES_VARIABLES.requires, "row-major-matrix", "matrix-stride"],
    removes: ["misaligned-part"],
    introduces: [...MOVES_VARIABLES.introduces, "array-stride", "index-needs-guard"],
    run(tree) {
      if (!FACTS["misaligned-part"].holds(tree)) return tree;
      const loosener = new Loosener();
      return moveGlobals(tree, (global, { element }) => {
        const storage = loosener.loosened(element, MAX_ALIGNMENT);
        if (!((storage?.type ?? element).traits & Trait.HasMisalignedPart)) return stored(global, storage);
        throw new Inexpressible(
          tree,
          `the layout of '${global.name}', whose parts overlap or are misaligned`,
          firstUse(tree.functions, global.symbol),
        );
      });
    },
  }),
);
