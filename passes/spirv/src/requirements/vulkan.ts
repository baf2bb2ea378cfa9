/** What a SPIR-V module that the compiler wrote needs of a Vulkan device. */
import {
  type Capability,
  Decoration,
  decodeString,
  ExecutionMode,
  ExecutionModel,
  nameOf,
  Op,
  StorageClass,
} from "@nanoshade/spirv-format";
import { SpirvIndex } from "./spirv-index.ts";
import { usesWritableStorage } from "./stage-stores.ts";
import { needsStandardUniformLayout } from "./uniform-layout.ts";

/** What SPIR-V output needs. Each list is sorted. */
export interface VulkanRequirements {
  /** The members of Vulkan's feature structures to enable, such as "shaderFloat16". */
  readonly features: string[];
  /** What the module declares with `OpCapability`. */
  readonly capabilities: string[];
  /** What the module declares with `OpExtension`. */
  readonly extensions: string[];
}

type CapabilityName = keyof typeof Capability;

/**
 * From Vulkan's registry. The compiler's other capabilities need no feature: every device has them or, for subgroup
 * operations and float controls, says in its properties whether it does.
 */
const FEATURE_OF_CAPABILITY: { readonly [Name in CapabilityName]?: string } = {
  Geometry: "geometryShader",
  ClipDistance: "shaderClipDistance",
  CullDistance: "shaderCullDistance",
  DrawParameters: "shaderDrawParameters",
  MultiView: "multiview",
  SampleRateShading: "sampleRateShading",
  InterpolationFunction: "sampleRateShading",
  DemoteToHelperInvocation: "shaderDemoteToHelperInvocation",
  Float16: "shaderFloat16",
  StorageBuffer16BitAccess: "storageBuffer16BitAccess",
  UniformAndStorageBuffer16BitAccess: "uniformAndStorageBuffer16BitAccess",
  StoragePushConstant16: "storagePushConstant16",
  StorageInputOutput16: "storageInputOutput16",
  ImageCubeArray: "imageCubeArray",
  SampledCubeArray: "imageCubeArray",
  ImageGatherExtended: "shaderImageGatherExtended",
  MinLod: "shaderResourceMinLod",
  StorageImageMultisample: "shaderStorageImageMultisample",
  ImageMSArray: "shaderStorageImageMultisample",
  StorageImageReadWithoutFormat: "shaderStorageImageReadWithoutFormat",
  StorageImageWriteWithoutFormat: "shaderStorageImageWriteWithoutFormat",
  VulkanMemoryModel: "vulkanMemoryModel",
  VulkanMemoryModelDeviceScope: "vulkanMemoryModelDeviceScope",
  WorkgroupMemoryExplicitLayoutKHR: "workgroupMemoryExplicitLayout",
  WorkgroupMemoryExplicitLayout16BitAccessKHR: "workgroupMemoryExplicitLayout16BitAccess",
  VariablePointers: "variablePointers",
  VariablePointersStorageBuffer: "variablePointersStorageBuffer",
  DotProduct: "shaderIntegerDotProduct",
  DotProductInputAll: "shaderIntegerDotProduct",
  DotProductInput4x8BitPacked: "shaderIntegerDotProduct",
  GroupNonUniformRotateKHR: "shaderSubgroupRotate",
  QuadControlKHR: "shaderQuadControl",
  ComputeDerivativeGroupQuadsKHR: "computeDerivativeGroupQuads",
  ComputeDerivativeGroupLinearKHR: "computeDerivativeGroupLinear",
  FragmentShaderSampleInterlockEXT: "fragmentShaderSampleInterlock",
  FragmentShaderPixelInterlockEXT: "fragmentShaderPixelInterlock",
  FloatControls2: "shaderFloatControls2",
  ExpectAssumeKHR: "shaderExpectAssume",
};

const hasMode = (module: SpirvIndex, wanted: number): boolean =>
  [...module.all(Op.ExecutionMode), ...module.all(Op.ExecutionModeId)].some(([, mode]) => mode === wanted);

/** The subgroup operations that can take f16 lie in one range of opcodes, and give the type that they take. */
function hasSubgroupOperationOnF16(module: SpirvIndex): boolean {
  const isF16 = (type: number): boolean => {
    const { opcode, operands } = module.type(type);
    return opcode === Op.TypeVector ? isF16(operands[1]) : opcode === Op.TypeFloat && operands[1] === 16;
  };
  for (let opcode = Op.GroupNonUniformBroadcast; opcode <= Op.GroupNonUniformQuadSwap; opcode++) {
    if (module.all(opcode).some(([type]) => isF16(type))) return true;
  }
  return false;
}

/** The features that no capability stands for, each with the use that Vulkan allows only when it is on. */
const FEATURES_BY_USE: Readonly<Record<string, (module: SpirvIndex) => boolean>> = {
  fragmentStoresAndAtomics: (module) => usesWritableStorage(module, ExecutionModel.Fragment),
  vertexPipelineStoresAndAtomics: (module) => usesWritableStorage(module, ExecutionModel.Vertex),
  uniformBufferStandardLayout: needsStandardUniformLayout,
  dualSrcBlend: (module) => module.all(Op.Decorate).some(([, kind, index]) => kind === Decoration.Index && index > 0),
  maintenance4: (module) => hasMode(module, ExecutionMode.LocalSizeId),
  shaderMaximalReconvergence: (module) => hasMode(module, ExecutionMode.MaximallyReconvergesKHR),
  shaderSubgroupUniformControlFlow: (module) => hasMode(module, ExecutionMode.SubgroupUniformControlFlowKHR),
  shaderSubgroupExtendedTypes: hasSubgroupOperationOnF16,
  shaderTerminateInvocation: (module) => module.all(Op.TerminateInvocation).length > 0,
  shaderZeroInitializeWorkgroupMemory: (module) =>
    module
      .all(Op.Variable)
      .some(([, , storageClass, initializer]) => storageClass === StorageClass.Workgroup && initializer !== undefined),
  subgroupBroadcastDynamicId: (module) =>
    [...module.all(Op.GroupNonUniformBroadcast), ...module.all(Op.GroupNonUniformQuadBroadcast)].some(
      ([, , , , invocation]) => module.constant(invocation) === undefined,
    ),
};

export function vulkanRequirements(words: Uint32Array): VulkanRequirements {
  const module = new SpirvIndex(words);
  const declared = new Set(module.all(Op.Capability).map(([capability]) => capability));
  const capabilities = [...declared].flatMap(
    (value) => (nameOf("Capability", value) as CapabilityName | undefined) ?? [],
  );
  const features = [
    ...capabilities.flatMap((name) => FEATURE_OF_CAPABILITY[name] ?? []),
    ...Object.keys(FEATURES_BY_USE).filter((feature) => FEATURES_BY_USE[feature](module)),
  ];
  return {
    features: [...new Set(features)].sort(),
    capabilities: capabilities.sort(),
    extensions: module
      .all(Op.Extension)
      .map((name) => decodeString(name, 0))
      .sort(),
  };
}
