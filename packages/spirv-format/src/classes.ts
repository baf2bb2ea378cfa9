/**
 * What becomes of each enumerant that can change a module's meaning, so that none is dropped by omission. It is kept,
 * or harmless, or refused. A test holds this table to the grammar, and a value that the grammar lacks is refused.
 */

import { nameOf, valueNamed } from "./names.ts";

export interface Classes {
  /** SPIR-V output has it again, or what means the same. WGSL output keeps its effect, or is refused. */
  readonly kept: string;
  /** Leaving it out changes no result. Each list is under its reason. */
  readonly harmless: Readonly<Record<string, string>>;
  /** A vendor's own enumerant is refused too, unless it is listed above. */
  readonly refused: string;
}

const HINT = "it is a hint about speed";
const PROMISE = "it is a promise by the module, which only allows more optimization";
const UNUSABLE = "it means something only beside a feature that is refused";

export const CLASSES = {
  Capability: {
    kept: `Matrix Shader Float16 ClipDistance CullDistance SampleRateShading Sampled1D Image1D SampledCubeArray
      StorageImageExtendedFormats ImageQuery DerivativeControl DrawParameters GroupNonUniform GroupNonUniformVote
      GroupNonUniformArithmetic GroupNonUniformBallot GroupNonUniformShuffle GroupNonUniformShuffleRelative
      GroupNonUniformQuad StorageBuffer16BitAccess UniformAndStorageBuffer16BitAccess StoragePushConstant16
      StorageInputOutput16 SampleMaskPostDepthCoverage DenormPreserve DenormFlushToZero SignedZeroInfNanPreserve
      RoundingModeRTE RoundingModeRTZ QuadControlKHR VulkanMemoryModel VulkanMemoryModelDeviceScope
      DemoteToHelperInvocation FloatControls2`,
    harmless: {
      "it only permits other things, and each of those is kept or refused where it is used": `Geometry Tessellation
        Linkage Float64 Int64 Int64Atomics Groups AtomicStorage Int16 TessellationPointSize GeometryPointSize
        ImageGatherExtended StorageImageMultisample UniformBufferArrayDynamicIndexing SampledImageArrayDynamicIndexing
        StorageBufferArrayDynamicIndexing StorageImageArrayDynamicIndexing ImageCubeArray ImageRect SampledRect Int8
        InputAttachment SparseResidency MinLod SampledBuffer ImageBuffer ImageMSArray InterpolationFunction
        TransformFeedback GeometryStreams StorageImageReadWithoutFormat StorageImageWriteWithoutFormat MultiViewport
        GroupNonUniformClustered ShaderLayer ShaderViewportIndex UniformDecoration TileImageColorReadAccessEXT
        TileImageDepthReadAccessEXT TileImageStencilReadAccessEXT Float8EXT Float8CooperativeMatrixEXT
        FragmentShadingRateKHR SubgroupBallotKHR WorkgroupMemoryExplicitLayoutKHR
        WorkgroupMemoryExplicitLayout8BitAccessKHR WorkgroupMemoryExplicitLayout16BitAccessKHR SubgroupVoteKHR
        DeviceGroup MultiView VariablePointersStorageBuffer VariablePointers AtomicStorageOps StorageBuffer8BitAccess
        UniformAndStorageBuffer8BitAccess StoragePushConstant8 RayQueryProvisionalKHR RayQueryKHR RayQueryPositionFetchKHR
        UntypedPointersKHR
        RayTraversalPrimitiveCullingKHR RayTracingKHR StencilExportEXT Int64ImageEXT ShaderClockKHR BFloat16TypeKHR
        BFloat16DotProductKHR BFloat16CooperativeMatrixKHR AbortKHR DescriptorHeapEXT ConstantDataKHR PoisonFreezeKHR
        ShaderViewportIndexLayerEXT FragmentFullyCoveredEXT MeshShadingEXT FragmentBarycentricKHR
        ComputeDerivativeGroupQuadsKHR FragmentDensityEXT GroupNonUniformPartitionedEXT ShaderNonUniform
        RuntimeDescriptorArray InputAttachmentArrayDynamicIndexing UniformTexelBufferArrayDynamicIndexing
        StorageTexelBufferArrayDynamicIndexing UniformBufferArrayNonUniformIndexing SampledImageArrayNonUniformIndexing
        StorageBufferArrayNonUniformIndexing StorageImageArrayNonUniformIndexing InputAttachmentArrayNonUniformIndexing
        UniformTexelBufferArrayNonUniformIndexing StorageTexelBufferArrayNonUniformIndexing RayTracingPositionFetchKHR
        PhysicalStorageBufferAddresses ComputeDerivativeGroupLinearKHR RayTracingProvisionalKHR
        FragmentShaderSampleInterlockEXT FragmentShaderShadingRateInterlockEXT FragmentShaderPixelInterlockEXT
        RayTracingOpacityMicromapEXT ShaderInvocationReorderEXT LongVectorEXT Shader64BitIndexingEXT
        AtomicFloat32MinMaxEXT AtomicFloat64MinMaxEXT AtomicFloat16MinMaxEXT ExpectAssumeKHR DotProductInputAll
        DotProductInput4x8Bit DotProductInput4x8BitPacked DotProduct RayCullMaskKHR CooperativeMatrixKHR
        ReplicatedCompositesEXT BitInstructions GroupNonUniformRotateKHR FMAKHR AtomicFloat32AddEXT AtomicFloat64AddEXT
        AtomicFloat16AddEXT OptNoneEXT ArithmeticFenceEXT GroupUniformArithmeticKHR
        CoreBuiltinsARM TensorsARM StorageTensorArrayDynamicIndexingARM StorageTensorArrayNonUniformIndexingARM
        GraphARM CooperativeMatrixLayoutsARM TextureSampleWeightedQCOM TextureBoxFilterQCOM TextureBlockMatchQCOM
        TileShadingQCOM CooperativeMatrixConversionQCOM TextureBlockMatch2QCOM Float16ImageAMD ImageGatherBiasLodAMD
        FragmentMaskAMD ImageReadWriteLodAMD ShaderEnqueueAMDX SampleMaskOverrideCoverageNV
        GeometryShaderPassthroughNV ShaderViewportMaskNV ShaderStereoViewNV PerViewAttributesNV MeshShadingNV
        ImageFootprintNV RayTracingNV RayTracingMotionBlurNV CooperativeMatrixNV ShaderSMBuiltinsNV
        DisplacementMicromapNV ShaderInvocationReorderNV BindlessTextureNV CooperativeVectorNV AtomicFloat16VectorNV
        RayTracingDisplacementMicromapNV RawAccessChainsNV RayTracingSpheresGeometryNV
        RayTracingLinearSweptSpheresGeometryNV PushConstantBanksNV CooperativeMatrixReductionsNV
        CooperativeMatrixConversionsNV CooperativeMatrixPerElementOperationsNV CooperativeMatrixTensorAddressingNV
        CooperativeMatrixBlockLoadsNV CooperativeVectorTrainingNV RayTracingClusterAccelerationStructureNV
        TensorAddressingNV DotProductFloat16AccFloat32VALVE DotProductFloat16AccFloat16VALVE
        DotProductBFloat16AccVALVE DotProductFloat8AccFloat32VALVE`,
    },
    refused: `Addresses Kernel Vector16 Float16Buffer ImageBasic ImageReadWrite ImageMipmap Pipes DeviceEnqueue
      LiteralSampler GenericPointer SubgroupDispatch NamedBarrier PipeStorage`,
  },
  Decoration: {
    kept: `SpecId Block BufferBlock RowMajor ColMajor ArrayStride MatrixStride BuiltIn NoPerspective Flat Centroid Sample
      Invariant Aliased Volatile Coherent NonWritable NonReadable Location Component Index Binding DescriptorSet Offset
      FPRoundingMode FPFastMathMode NoContraction`,
    harmless: {
      "it allows less precision, and full precision is always allowed": "RelaxedPrecision",
      "offsets and strides give the whole layout": "GLSLShared GLSLPacked",
      "it is a note for other tools": "CounterBuffer UserSemantic UserTypeGOOGLE",
      "Vulkan links no modules, and a function with no body is refused": "LinkageAttributes",
      [PROMISE]: "Restrict Uniform UniformId NoSignedWrap NoUnsignedWrap",
      [UNUSABLE]: "Stream XfbBuffer XfbStride InputAttachmentIndex NonUniform RestrictPointer AliasedPointer",
    },
    refused: `CPacked Patch Constant SaturatedConversion FuncParamAttr Alignment MaxByteOffset AlignmentId MaxByteOffsetId
      SaturatedToLargestFloat8NormalConversionEXT ArrayStrideIdEXT OffsetIdEXT UTFEncodedKHR PerPrimitiveEXT PerVertexKHR
      HitObjectShaderRecordBufferEXT`,
  },
  ExecutionMode: {
    kept: `OriginUpperLeft EarlyFragmentTests DepthReplacing DepthGreater DepthLess DepthUnchanged LocalSize LocalSizeId
      SubgroupUniformControlFlowKHR PostDepthCoverage DenormPreserve DenormFlushToZero SignedZeroInfNanPreserve
      RoundingModeRTE RoundingModeRTZ QuadDerivativesKHR RequireFullQuadsKHR MaximallyReconvergesKHR FPFastMathDefault`,
    harmless: {},
    refused: `Invocations SpacingEqual SpacingFractionalEven SpacingFractionalOdd VertexOrderCw VertexOrderCcw
      PixelCenterInteger OriginLowerLeft PointMode Xfb LocalSizeHint InputPoints InputLines InputLinesAdjacency Triangles
      InputTrianglesAdjacency Quads Isolines OutputVertices OutputPoints OutputLineStrip OutputTriangleStrip VecTypeHint
      ContractionOff Initializer Finalizer SubgroupSize SubgroupsPerWorkgroup SubgroupsPerWorkgroupId LocalSizeHintId
      NonCoherentColorAttachmentReadEXT NonCoherentDepthAttachmentReadEXT NonCoherentStencilAttachmentReadEXT
      StencilRefReplacingEXT ArithmeticPoisonKHR OutputLinesEXT OutputPrimitivesEXT DerivativeGroupQuadsKHR
      DerivativeGroupLinearKHR OutputTrianglesEXT PixelInterlockOrderedEXT PixelInterlockUnorderedEXT
      SampleInterlockOrderedEXT SampleInterlockUnorderedEXT ShadingRateInterlockOrderedEXT
      ShadingRateInterlockUnorderedEXT Shader64BitIndexingEXT`,
  },
  MemoryAccess: {
    kept: "None Volatile MakePointerAvailable MakePointerVisible NonPrivatePointer",
    harmless: { [PROMISE]: "Aligned", [HINT]: "Nontemporal" },
    refused: "AliasScopeINTELMask NoAliasINTELMask",
  },
  MemorySemantics: {
    kept: `Relaxed Acquire Release AcquireRelease SequentiallyConsistent UniformMemory WorkgroupMemory ImageMemory
      MakeAvailable MakeVisible Volatile`,
    harmless: {
      "Vulkan ignores it": "SubgroupMemory CrossWorkgroupMemory AtomicCounterMemory",
      "only tessellation shaders share their outputs": "OutputMemory",
    },
    refused: "",
  },
  Scope: {
    kept: "Device Workgroup Subgroup Invocation QueueFamily",
    harmless: {},
    refused: "CrossDevice ShaderCallKHR",
  },
  ImageOperands: {
    kept: `None Bias Lod Grad ConstOffset Offset ConstOffsets Sample MakeTexelAvailable MakeTexelVisible NonPrivateTexel
      VolatileTexel SignExtend ZeroExtend`,
    harmless: { [HINT]: "Nontemporal" },
    refused: "MinLod Offsets",
  },
  FPFastMathMode: {
    kept: "None NotNaN NotInf NSZ AllowRecip AllowContract AllowReassoc AllowTransform",
    harmless: {},
    refused: "Fast",
  },
  AddressingModel: {
    kept: "Logical",
    harmless: { [UNUSABLE]: "PhysicalStorageBuffer64" },
    refused: "Physical32 Physical64",
  },
  MemoryModel: {
    kept: "GLSL450 Vulkan",
    harmless: { "it promises no more than GLSL450 does": "Simple" },
    refused: "OpenCL",
  },
} as const satisfies Record<string, Classes>;

export type ClassifiedKind = keyof typeof CLASSES;

/** What a message calls a value of each kind. */
const NOUNS: Readonly<Record<ClassifiedKind, string>> = {
  Capability: "capability",
  Decoration: "decoration",
  ExecutionMode: "execution mode",
  MemoryAccess: "memory operand",
  MemorySemantics: "memory semantics",
  Scope: "scope",
  ImageOperands: "image operand",
  FPFastMathMode: "fast-math mode",
  AddressingModel: "addressing model",
  MemoryModel: "memory model",
};

export const namesIn = (list: string): string[] => list.match(/\w+/g) ?? [];

/** The values of each kind that are not refused. Each set is made on first use. */
const accepted = new Map<ClassifiedKind, ReadonlySet<number | undefined>>();

function acceptedValues(kind: ClassifiedKind): ReadonlySet<number | undefined> {
  let values = accepted.get(kind);
  if (!values) {
    const { kept, harmless }: Classes = CLASSES[kind];
    values = new Set([kept, ...Object.values(harmless)].flatMap(namesIn).map((name) => valueNamed(kind, name)));
    accepted.set(kind, values);
  }
  return values;
}

/** If a value is refused, its name for a message, as in "the decoration Patch". */
export function refusedValue(kind: ClassifiedKind, value: number): string | undefined {
  return acceptedValues(kind).has(value) ? undefined : `the ${NOUNS[kind]} ${nameOf(kind, value) ?? value}`;
}

/** As `refusedValue`, for the lowest bit of a mask that is refused. */
export function refusedBit(kind: ClassifiedKind, mask: number): string | undefined {
  for (let rest = mask; rest !== 0; rest &= rest - 1) {
    const refusal = refusedValue(kind, (rest & -rest) >>> 0);
    if (refusal) return refusal;
  }
  return undefined;
}
