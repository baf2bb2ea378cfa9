/** A case that does not pass, though the compiler is right. It excuses one exact symptom, and no other failure. */
export interface Excuse {
  readonly suite: string;
  readonly id: string;
  /** Text that the failure's message or detail contains. */
  readonly symptom: string;
  readonly reason: string;
}

const ORACLE_FAULTS: readonly Excuse[] = [
  {
    suite: "wgsl-traps:dawn",
    id: "loop-var-zero-init.wgsl",
    symptom: "from byte 4: expected [6, 6, 33], got [10, 10, 33]",
    reason: "Dawn on Vulkan does not zero an uninitialised var again on each trip of a loop, as WGSL requires",
  },
  {
    suite: "generated:gpu",
    id: "seed 899",
    symptom: "traces0 was 1366775133, and is now 1430465949",
    reason: "lavapipe gives 63 for FindUMsb of the SSign of a negative number, and 31 if that sign is also stored",
  },
  {
    suite: "glsl-programs:picture",
    id: "babylon/lens/depthOfField",
    symptom: "(0, 0) is 162,175,175,142, and in WebGL 207,218,217,142",
    reason: "it calls clamp with a minimum above the maximum, which GLSL leaves undefined",
  },
];

/** These pass with `--relax`. */
const RIGHT_REFUSALS: readonly Excuse[] = [
  "spirv-portable:spirv",
  "spirv-unmerged:spirv",
  "spirv-portable:optimized-spirv-agrees",
].flatMap((suite) =>
  ["spv", "opt.spv"].map((ending) => ({
    suite,
    id: `portable/sascha-glsl/ssao-ssao.frag.${ending}`,
    symptom: "'SSAO_KERNEL_SIZE' (SpecId 0) sizes an array",
    reason: "it is rightly refused, since the output would ignore a host that set the number of samples",
  })),
);

export const EXCUSES: readonly Excuse[] = [...ORACLE_FAULTS, ...RIGHT_REFUSALS];
