import { arrayOf, changingInterface, definePass, roundUp, structOf, Trait } from "@nanoshade/ir";
import { MOVES_VARIABLES, mendLayout } from "@nanoshade/transform";

/**
 * In the natural layout an array has no stride of its own, but a member can be given a size.
 *
 * Before: `struct S { a: @stride(16) array<f32, 4> } … x = s.a[i];`
 * After:  `struct Padded { @size(16) value: f32 } struct S { a: array<Padded, 4> } … x = s.a[i].value;`
 */
export const padArrayElements = changingInterface(
  ["bindings"],
  definePass({
    name: "pad-array-elements",
    summary: "Wraps the elements of an array that has a stride of its own in structures of that size",
    requires: [...MOVES_VARIABLES.requires, "row-major-matrix", "matrix-stride", "misaligned-part"],
    removes: ["array-stride"],
    introduces: MOVES_VARIABLES.introduces,
    run: mendLayout(Trait.HasArrayStride, (type, storageOf) => {
      if (type.kind !== "array" || type.stride === roundUp(type.element.align, type.element.size)) return undefined;
      const storage = storageOf(type.element);
      const padded = structOf("Padded", [{ name: "value", type: storage?.type ?? type.element, size: type.stride }]);
      return {
        type: arrayOf(padded, type.sizedBy ?? (type.count || undefined)),
        part: (pointer, step, b) => ({ pointer: b.part(step.of(pointer), 0), storage }),
      };
    }),
  }),
);
