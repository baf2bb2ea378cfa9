import { Allowance, definePass, FACTS, rewrite } from "@nanoshade/ir";
import { copyPiecewise, metered, ORDINARY_MEMORY, readPiecewise } from "@nanoshade/transform";
import { withSharedCopies } from "./shared-copies.ts";

/**
 * The IR never touches a buffer's padding, but a target's store of a whole composite may. And in some targets, a
 * composite with a buffer's layout is not the same type as one without. Moving only vectors, scalars and matrices
 * solves both. Where that would take a great deal of code, the copies of one part of a buffer share a function.
 *
 * Before: `buffer.light = light;`
 * After:  `buffer.light.position = light.position; buffer.light.color = light.color;`
 */
export const splitBufferAccesses = definePass({
  name: "split-buffer-accesses",
  summary: "Loads and stores composites in buffers part by part, leaving padding alone",
  removes: ["buffer-composite"],
  introduces: ["local-declaration"],
  run(input) {
    if (!FACTS["buffer-composite"].holds(input)) return input;
    const tree = withSharedCopies(input);
    const memory = metered(ORDINARY_MEMORY, new Allowance(tree, "copying composites in buffers part by part"));
    return rewrite({
      only: FACTS["buffer-composite"],
      load: ({ args: [pointer] }, b) => readPiecewise(b.pin(pointer), memory, b),
      store({ args }, b) {
        const [pointer, value] = b.pinAll(args);
        copyPiecewise(pointer, value, memory, b);
        return [];
      },
    })(tree);
  },
});
