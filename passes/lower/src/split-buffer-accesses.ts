import { definePass, Has, rewrite } from "@nanoshade/ir";
import { requireExpandable } from "./expansion-limit.ts";
import { copy, ORDINARY_MEMORY, read } from "./piecewise.ts";

/**
 * WGSL never touches a buffer's padding, but a SPIR-V store of a whole composite may. And in SPIR-V, a composite with
 * a buffer's layout is not the same type as one without. Moving only vectors, scalars and matrices solves both.
 *
 * Before: `buffer.light = light;`
 * After:  `buffer.light.position = light.position; buffer.light.color = light.color;`
 */
export const splitBufferAccesses = definePass({
  name: "split-buffer-accesses",
  summary: "Loads and stores composites in buffers part by part",
  removes: ["buffer-composite"],
  introduces: ["local-declaration"],
  run: rewrite({
    only: Has.BufferComposite,
    load({ type, args: [pointer], span }, b) {
      requireExpandable(type, span);
      return read(b.pin(pointer), ORDINARY_MEMORY, b);
    },
    store({ args, span }, b) {
      const [pointer, value] = b.pinAll(args);
      requireExpandable(value.type, span);
      copy(pointer, value, ORDINARY_MEMORY, b);
      return [];
    },
  }),
});
