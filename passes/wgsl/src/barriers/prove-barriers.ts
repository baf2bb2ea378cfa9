import { type AddressSpace, collectivesInDoubt, definePass, EXTENSION_FACTS, type Tree } from "@nanoshade/ir";
import { liveCodeOf } from "../guarantees/support/live-code.ts";
import { barrierProblems, checkUniformity, readsBehindBarriers } from "../uniformity/uniformity.ts";
import { withPrivatesPassed } from "./pass-privates.ts";
import { withUniformDecisions } from "./uniform-decisions.ts";
import { spaceRead, withBuffersReadOnly, withUniformLoads } from "./uniform-reads.ts";

/** Following one private variable can lead to another. After this many rounds of that, they are all moved at once. */
const SELECTIVE_ROUNDS = 3;

function withReadsMended(input: Tree): Tree {
  let tree = input;
  let reads = readsBehindBarriers(tree);
  const step = (space: AddressSpace, mend: () => Tree): void => {
    if (![...reads].some((read) => spaceRead(read) === space)) return;
    tree = mend();
    reads = readsBehindBarriers(tree);
  };
  for (let round = 0; round < SELECTIVE_ROUNDS; round++) step("private", () => withPrivatesPassed(tree, reads));
  step("private", () => withPrivatesPassed(tree));
  step("storage", () => withBuffersReadOnly(tree, reads));
  return reads.size === 0 ? tree : withUniformLoads(tree, reads);
}

/**
 * Vulkan takes a shader's word that all its invocations come to a barrier. WGSL wants proof, and sees none through
 * memory that can be written. This rewrites the reads that stand in the way, and leaves any other shader as it is:
 * private variables become locals, buffers that nothing writes become read-only, and the rest become uniform loads.
 * If that is not enough, so do the conditions that are uniform in a way that WGSL cannot see, and the branches
 * that a constant rules out are dropped.
 *
 * Before: `if i == 0u { n = count(); } workgroupBarrier(); for (var k = 0u; k < n; k++) { workgroupBarrier(); }`
 * After:  `… for (var k = 0u; k < workgroupUniformLoad(&n); k++) { workgroupBarrier(); }`
 */
export const proveBarriers = definePass({
  name: "prove-barriers",
  summary: "Rewrites the reads that keep WGSL from seeing that a barrier is uniform",
  target: "WGSL",
  requires: [
    ...EXTENSION_FACTS,
    ...checkUniformity.requires,
    "pointer-let",
    "pointer-argument",
    "aliased-argument",
    "atomic-cast",
  ],
  introduces: ["local-declaration", "early-failure", "implicit-zeroing"],
  run(input) {
    const tree = withReadsMended(input);
    if (!collectivesInDoubt(tree).includes("barrier") || barrierProblems(tree).length === 0) return tree;
    // Reads are mended only once they are all that stands in the way, which may be so now.
    return withReadsMended(withUniformDecisions(liveCodeOf(tree)));
  },
});
