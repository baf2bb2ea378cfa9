import { definePass } from "nanoshade";
import { f16, f32, retype, type Tree, walk } from "nanoshade/ir";

/** A shader that takes floats for bits, or bits for floats, would see other bits. */
function castsBits({ functions }: Tree): boolean {
  let found = false;
  for (const { body } of functions) {
    walk(body, (node) => {
      found ||= node.kind === "bitcast" && [node, node.args[0]].some(({ type }) => type.bit === f32.bit);
    });
  }
  return found;
}

/**
 * Half precision, for shading, where it can be faster and is seldom seen. Buffers, inputs and outputs keep their types,
 * so the host need not change. Results do, so check it with `standard: "f16"`, which also measures by how much.
 *
 * Before: `return color * light.gain;`
 * After:  `return vec4f(vec4h(color) * f16(light.gain));`
 */
export default definePass({
  name: "half-precision",
  summary: "Computes in f16 what was computed in f32",
  // A constant may round to zero, and a structure is converted through variables.
  introduces: ["early-failure", "local-declaration", "dynamic-value-index"],
  run: (tree) =>
    castsBits(tree) ? tree : retype(tree, (type) => (type === f32 ? f16 : undefined), {}, { keepInterface: true }),
});
