/** The builtin table: functions that need a running shader, its memory or its neighbours. */
import type { Row } from "./builtin.ts";

const DERIVATIVE = { stages: ["fragment"], collective: "derivative", varies: "invocation" } as const;
const BARRIER = { stages: ["compute"], collective: "barrier", effect: true } as const;

const derivative = (spirv: string): Row => ({ signatures: ["(T) -> T where S: f32"], spirv, ...DERIVATIVE });
const barrier: Row = { signatures: ["()"], spirv: "ControlBarrier", ...BARRIER };

const atomic = (spirv: string, signature = "(ptr<atomic<S>>, S) -> S"): Row => ({
  signatures: [`${signature} where S: I`],
  spirv,
  effect: true,
  mayIgnore: true,
  stages: ["fragment", "compute"],
  varies: "invocation",
});

const subgroup = (signature: string, spirv: string, varies: Row["varies"]): Row => ({
  signatures: [signature],
  spirv: spirv.replace(/\w+/g, "GroupNonUniform$&"),
  stages: ["fragment", "compute"],
  extension: "subgroups",
  collective: "subgroup",
  varies,
});

const NUMBER = "(T) -> T where S: concrete";
const INTEGER = "(T) -> T where S: I";
const FROM_ID = "(T, I) -> T where S: concrete";
const FROM_DELTA = "(T, u32) -> T where S: concrete";

export const RUNTIME_FUNCTIONS = {
  arrayLength: { signatures: ["(ptr<array>) -> u32"], spirv: "ArrayLength" },

  dpdx: derivative("DPdx"),
  dpdxCoarse: derivative("DPdxCoarse"),
  dpdxFine: derivative("DPdxFine"),
  dpdy: derivative("DPdy"),
  dpdyCoarse: derivative("DPdyCoarse"),
  dpdyFine: derivative("DPdyFine"),
  fwidth: derivative("Fwidth"),
  fwidthCoarse: derivative("FwidthCoarse"),
  fwidthFine: derivative("FwidthFine"),

  textureDimensions: { spirv: "ImageQuerySizeLod", guard: "texel" },
  textureNumLayers: { spirv: "ImageQuerySizeLod" },
  textureNumLevels: { spirv: "ImageQueryLevels" },
  textureNumSamples: { spirv: "ImageQuerySamples" },
  textureLoad: { spirv: "ImageFetch", guard: "texel" },
  textureStore: { spirv: "ImageWrite", guard: "texel", effect: true, stages: ["fragment", "compute"] },
  textureGather: { spirv: "ImageGather" },
  textureGatherCompare: { spirv: "ImageDrefGather" },
  textureSample: { spirv: "ImageSampleImplicitLod", ...DERIVATIVE },
  textureSampleBias: { spirv: "ImageSampleImplicitLod", guard: "texel", ...DERIVATIVE },
  textureSampleCompare: { spirv: "ImageSampleDrefImplicitLod", ...DERIVATIVE },
  textureSampleCompareLevel: { spirv: "ImageSampleDrefExplicitLod" },
  textureSampleGrad: { spirv: "ImageSampleExplicitLod" },
  textureSampleLevel: { spirv: "ImageSampleExplicitLod" },
  textureSampleBaseClampToEdge: { spirv: "-" },

  atomicLoad: atomic("AtomicLoad", "(ptr<atomic<S>>) -> S"),
  atomicStore: atomic("AtomicStore", "(ptr<atomic<S>>, S)"),
  atomicAdd: atomic("AtomicIAdd"),
  atomicSub: atomic("AtomicISub"),
  atomicMax: atomic("- AtomicSMax AtomicUMax"),
  atomicMin: atomic("- AtomicSMin AtomicUMin"),
  atomicAnd: atomic("AtomicAnd"),
  atomicOr: atomic("AtomicOr"),
  atomicXor: atomic("AtomicXor"),
  atomicExchange: atomic("AtomicExchange"),
  atomicCompareExchangeWeak: atomic("AtomicCompareExchange", "(ptr<atomic<S>>, S, S) -> atomicCompareExchangeWeak<S>"),

  storageBarrier: barrier,
  textureBarrier: barrier,
  workgroupBarrier: barrier,
  workgroupUniformLoad: { signatures: ["(ptr<workgroup>) -> pointee"], spirv: "-", ...BARRIER },

  subgroupElect: subgroup("() -> bool", "Elect", "invocation"),
  subgroupAll: subgroup("(bool) -> bool", "All", "subgroup"),
  subgroupAny: subgroup("(bool) -> bool", "Any", "subgroup"),
  subgroupBallot: subgroup("(bool) -> vec4<u32>", "Ballot", "subgroup"),
  subgroupAdd: subgroup(NUMBER, "FAdd IAdd IAdd", "subgroup"),
  subgroupExclusiveAdd: subgroup(NUMBER, "FAdd IAdd IAdd", "invocation"),
  subgroupInclusiveAdd: subgroup(NUMBER, "FAdd IAdd IAdd", "invocation"),
  subgroupMul: subgroup(NUMBER, "FMul IMul IMul", "subgroup"),
  subgroupExclusiveMul: subgroup(NUMBER, "FMul IMul IMul", "invocation"),
  subgroupInclusiveMul: subgroup(NUMBER, "FMul IMul IMul", "invocation"),
  subgroupMin: subgroup(NUMBER, "FMin SMin UMin", "subgroup"),
  subgroupMax: subgroup(NUMBER, "FMax SMax UMax", "subgroup"),
  subgroupAnd: subgroup(INTEGER, "BitwiseAnd", "subgroup"),
  subgroupOr: subgroup(INTEGER, "BitwiseOr", "subgroup"),
  subgroupXor: subgroup(INTEGER, "BitwiseXor", "subgroup"),
  subgroupBroadcast: subgroup(FROM_ID, "Broadcast", "subgroup"),
  subgroupBroadcastFirst: subgroup(NUMBER, "BroadcastFirst", "subgroup"),
  subgroupShuffle: subgroup(FROM_ID, "Shuffle", "invocation"),
  subgroupShuffleUp: subgroup(FROM_DELTA, "ShuffleUp", "invocation"),
  subgroupShuffleDown: subgroup(FROM_DELTA, "ShuffleDown", "invocation"),
  subgroupShuffleXor: subgroup(FROM_DELTA, "ShuffleXor", "invocation"),
  quadBroadcast: subgroup(FROM_ID, "QuadBroadcast", "invocation"),
  quadSwapX: subgroup(NUMBER, "QuadSwap", "invocation"),
  quadSwapY: subgroup(NUMBER, "QuadSwap", "invocation"),
  quadSwapDiagonal: subgroup(NUMBER, "QuadSwap", "invocation"),
} satisfies Record<string, Row>;
