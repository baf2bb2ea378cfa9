/** The capabilities and extensions that SPIR-V's specification asks of a module, for tests that have no spirv-val. */

import { disassemble } from "@nanoshade/spirv-format";

/** What a module has, what it must then declare, and the minor version from which it need not. */
const NEEDS: readonly (readonly [RegExp, string, number?])[] = [
  [/OpTypeFloat 16/, "Float16"],
  [/OpTypeImage \S+ 1D \d \d \d 1/, "Sampled1D"],
  [/OpTypeImage \S+ 1D \d \d \d 2/, "Image1D"],
  [/OpTypeImage \S+ Cube \d 1/, "SampledCubeArray"],
  [/OpTypeImage .* (Rg(8|16|32)\w*|R(8|16)\w*|Rgb10\w*|R11\w*|Rgba16(Snorm)?)$/m, "StorageImageExtendedFormats"],
  [/OpImageQuery/, "ImageQuery"],
  [/Op(DPd.|Fwidth)(Fine|Coarse)/, "DerivativeControl"],
  [/BuiltIn ClipDistance/, "ClipDistance"],
  [/BuiltIn SampleId|OpDecorate \S+ Sample$/m, "SampleRateShading"],
  [/BuiltIn Base(Vertex|Instance)/, "DrawParameters"],
  [/BuiltIn PrimitiveId/, "Geometry"],
  [/BuiltIn (Subgroup|NumSubgroups)/, "GroupNonUniform\\w*"],
  [/OpGroupNonUniform(All|Any) /, "GroupNonUniformVote"],
  [/OpGroupNonUniform(Ballot|Broadcast)/, "GroupNonUniformBallot"],
  [/OpGroupNonUniformShuffle(Xor)? /, "GroupNonUniformShuffle"],
  [/OpGroupNonUniformShuffle(Up|Down)/, "GroupNonUniformShuffleRelative"],
  [/OpGroupNonUniform(.Add|.Mul|.Min|.Max|Bitwise)/, "GroupNonUniformArithmetic"],
  [/OpGroupNonUniformQuad/, "GroupNonUniformQuad"],
  [/OpDemoteToHelper/, "DemoteToHelperInvocation"],
  [/OpDemoteToHelper/, '"SPV_EXT_demote_to_helper_invocation"', 6],
  [/OpTerminateInvocation/, '"SPV_KHR_terminate_invocation"', 6],
  [/OpMemoryModel Logical Vulkan/, "VulkanMemoryModel"],
  [/OpMemoryModel Logical Vulkan/, '"SPV_KHR_vulkan_memory_model"', 5],
  ...["DenormPreserve", "DenormFlushToZero", "SignedZeroInfNanPreserve", "RoundingModeRTE", "RoundingModeRTZ"].flatMap(
    (mode): [RegExp, string, number?][] => [
      [new RegExp(`OpExecutionMode \\S+ ${mode}`), mode],
      [new RegExp(`OpExecutionMode \\S+ ${mode}`), '"SPV_KHR_float_controls"', 4],
    ],
  ),
  [/FPFastMath(Default|Mode)/, "FloatControls2"],
  [/FPFastMath(Default|Mode)/, '"SPV_KHR_float_controls2"'],
  [/SubgroupUniformControlFlowKHR/, '"SPV_KHR_subgroup_uniform_control_flow"'],
  [/MaximallyReconvergesKHR/, '"SPV_KHR_maximal_reconvergence"'],
  [/QuadDerivativesKHR|RequireFullQuadsKHR/, "QuadControlKHR"],
  [/QuadDerivativesKHR|RequireFullQuadsKHR/, '"SPV_KHR_quad_control"'],
  [/ PostDepthCoverage/, "SampleMaskPostDepthCoverage"],
  [/ PostDepthCoverage/, '"SPV_KHR_post_depth_coverage"'],
];

/** With no capability for variable pointers, only these instructions give a pointer. */
const GIVING_POINTERS = /^Op(Variable|(InBounds)?AccessChain|FunctionParameter|CopyObject)$/;

/** Throws if the module uses something that it does not declare, or has a type or a branch that none could allow. */
export function requireDeclaredNeeds(module: Uint32Array): void {
  const text = disassemble(module, { rawIds: true });
  const minor = (module[1] >> 8) & 0xff;
  const pointers = new Set(text.match(/%\d+(?= = OpTypePointer)/g));
  for (const [, name, type] of text.matchAll(/= (Op(?!Type)\w+) (%\d+)/g))
    if (pointers.has(type) && !GIVING_POINTERS.test(name)) throw new Error(`${name} gives a pointer`);
  const typeOf = new Map([...text.matchAll(/(%\d+) = Op\w+ (%\d+)/g)].map(([, id, type]) => [id, type]));
  for (const [cast, type, operand] of text.matchAll(/= OpBitcast (%\d+) (%\d+)/g))
    if (typeOf.get(operand) === type) throw new Error(`${cast} changes no type`);
  const bool = /(%\d+) = OpTypeBool/.exec(text)?.[1];
  const arithmetic = new RegExp(`${bool} (I(Add|Sub|Mul)|[SU](Div|Mod)) .*`).exec(text);
  if (arithmetic) throw new Error(`arithmetic gives a boolean: ${arithmetic[0]}`);
  const ends = new Set([...text.matchAll(/Op\w+Merge (.*)/g)].flatMap(([, operands]) => operands.split(" ")));
  for (const [branch, merge, one, other] of text.matchAll(/(Merge .*\s*)?OpBranchConditional \S+ (\S+) (\S+)/g))
    if (!merge && one !== other && !ends.has(one) && !ends.has(other))
      throw new Error(`${branch} is no part of a construct`);
  for (const [use, need, since = Infinity] of NEEDS) {
    if (minor < since && use.test(text) && !new RegExp(`Op(Capability|Extension) ${need}$`, "m").test(text))
      throw new Error(`the module has ${use.exec(text)?.[0]}, and does not declare ${need}`);
  }
}
