import {
  BUILTIN_VALUES,
  Builder,
  type BuiltinValueName,
  definePass,
  isMistypedBuiltin,
  scalarOf,
  type Type,
  u32,
} from "@nanoshade/ir";
import type { Storage } from "@nanoshade/transform";
import { MOVES_VARIABLES, moveGlobals, stored } from "@nanoshade/transform";

/** Holds values of a signed `type` in unsigned memory, and a list of sample masks in one mask. */
function unsigned(type: Type, memory: Type): Storage {
  if (type.kind === "array") {
    const first = unsigned(type.element, memory);
    // The IR has at most 32 samples, so only the first word means anything.
    const others: Storage = { type: memory, read: (_, b) => b.zero(type.element), write: () => {} };
    return { type: memory, part: (pointer, { position }) => ({ pointer, storage: position ? others : first }) };
  }
  return {
    type: memory,
    part: (pointer, step) => ({ pointer: step.of(pointer), storage: unsigned(scalarOf(type), u32) }),
    read: (pointer, b) => b.convert(b.load(pointer), scalarOf(type)),
    write: (pointer, value, b) => b.store(pointer, b.convert(value, u32)),
  };
}

/**
 * A source may let an integer built-in be signed, and have an array of sample masks. A signature has one type for each.
 *
 * Before: `@builtin(vertex_index) var<input> index: i32; … x = index;`
 * After:  `@builtin(vertex_index) var<input> index: u32; … x = i32(index);`
 */
export const retypeBuiltins = definePass({
  name: "retype-builtins",
  summary: "Gives each built-in variable its usual type",
  requires: [...MOVES_VARIABLES.requires, "io-block"],
  removes: ["mistyped-builtin"],
  introduces: MOVES_VARIABLES.introduces,
  run: (tree) =>
    moveGlobals(tree, (global, { element }) => {
      const { io, initializer } = global;
      if (!io || !isMistypedBuiltin(io, element)) return undefined;
      const b = new Builder();
      // The one output of this kind is the sample mask.
      const mask = initializer && b.convert(b.part(initializer, 0), u32);
      return stored(
        mask ? { ...global, initializer: mask } : global,
        unsigned(element, BUILTIN_VALUES[io.builtin as BuiltinValueName].type),
      );
    }),
});
