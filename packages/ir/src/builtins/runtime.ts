/** The builtin table: functions that need a running shader, its memory or its neighbours. */
import type { Constraint, Derivative, Exchange, Reduction, Row, TextureUse } from "./builtin.ts";
import { constantInRange, inRange, offsetAndComponent } from "./constraints.ts";

const USES_NEIGHBOURS: Row = { stages: ["fragment"], collective: "derivative", varies: "invocation" };
const WAITS: Row = { stages: ["compute"], collective: "barrier", effect: true };

const derivative = (axis: Derivative["axis"], fineness: Derivative["fineness"]): Row => ({
  signatures: ["(T) -> T where S: f32"],
  subject: "derivative",
  derivative: { axis, fineness },
  ...USES_NEIGHBOURS,
});

const barrier = (orders: Row["orders"]): Row => ({ signatures: ["()"], subject: "barrier", orders, ...WAITS });

const onTexture = (texture: TextureUse): Row => ({ subject: "texture", texture });
const query = (query: TextureUse["query"]): Row => onTexture({ action: "query", query });
const gather = (compares?: true): Row => ({
  ...onTexture({ action: "gather", compares }),
  constraint: offsetAndComponent,
});
const sample = (level: TextureUse["level"], compares?: true): Row => ({
  ...onTexture({ action: "sample", level, compares }),
  constraint: offsetAndComponent,
});

const atomic = (atomic: Row["atomic"], signature = "(ptr<atomic<S>>, S) -> S"): Row => ({
  signatures: [`${signature} where S: I`],
  subject: "atomic",
  atomic,
  effect: true,
  mayIgnore: true,
  stages: ["fragment", "compute"],
  varies: "invocation",
});

const subgroup = (signature: string, varies: Row["varies"]): Row => ({
  signatures: [signature],
  subject: "subgroup",
  stages: ["fragment", "compute"],
  extension: "subgroups",
  collective: "subgroup",
  varies,
});

const NUMBER = "(T) -> T where S: concrete";
const INTEGER = "(T) -> T where S: I";
const FROM_ID = "(T, I) -> T where S: concrete";
const FROM_DELTA = "(T, u32) -> T where S: concrete";

const LAST_IN_SUBGROUP = 127;

const reduction = (signature: string, combiner: Reduction["combiner"], scan: Reduction["scan"] = "reduce"): Row => ({
  ...subgroup(signature, scan === "reduce" ? "subgroup" : "invocation"),
  reduction: { combiner, scan },
});

const shuffle = (signature: string, source: Exchange["source"], operand: string): Row => ({
  ...subgroup(signature, "invocation"),
  exchange: { source },
  checked: [1],
  constraint: (args) => inRange(args[1], operand, 0, LAST_IN_SUBGROUP),
});

const inQuad = (signature: string, exchange: Exchange): Row => ({
  ...subgroup(signature, "invocation"),
  subject: "quad",
  exchange,
});

const idUpTo =
  (last: number): Constraint =>
  (args) =>
    constantInRange(args[1], "invocation id", 0, last);

// biome-ignore format: a table reads best with a row to a line
export const RUNTIME_FUNCTIONS = {
  arrayLength: { signatures: ["(ptr<array>) -> u32"] },

  dpdx: derivative("x", "either"),
  dpdxCoarse: derivative("x", "coarse"),
  dpdxFine: derivative("x", "fine"),
  dpdy: derivative("y", "either"),
  dpdyCoarse: derivative("y", "coarse"),
  dpdyFine: derivative("y", "fine"),
  fwidth: derivative("both", "either"),
  fwidthCoarse: derivative("both", "coarse"),
  fwidthFine: derivative("both", "fine"),

  textureDimensions: { ...query("size"), guard: "texel" },
  textureNumLayers: query("layers"),
  textureNumLevels: query("levels"),
  textureNumSamples: query("samples"),
  textureLoad: { ...onTexture({ action: "load" }), guard: "texel" },
  textureStore: { ...onTexture({ action: "store" }), guard: "texel", effect: true, stages: ["fragment", "compute"] },
  textureGather: gather(),
  textureGatherCompare: gather(true),
  textureSample: { ...sample("implicit"), ...USES_NEIGHBOURS },
  textureSampleBias: { ...sample("biased"), guard: "texel", ...USES_NEIGHBOURS },
  textureSampleCompare: { ...sample("implicit", true), ...USES_NEIGHBOURS },
  textureSampleCompareLevel: sample("base", true),
  textureSampleGrad: sample("gradient"),
  textureSampleLevel: sample("explicit"),
  textureSampleBaseClampToEdge: sample("base-clamped"),

  atomicLoad: atomic("load", "(ptr<atomic<S>>) -> S"),
  atomicStore: atomic("store", "(ptr<atomic<S>>, S)"),
  atomicAdd: atomic("update"),
  atomicSub: atomic("update"),
  atomicMax: atomic("update"),
  atomicMin: atomic("update"),
  atomicAnd: atomic("update"),
  atomicOr: atomic("update"),
  atomicXor: atomic("update"),
  atomicExchange: atomic("update"),
  atomicCompareExchangeWeak: atomic("compare-exchange", "(ptr<atomic<S>>, S, S) -> atomicCompareExchangeWeak<S>"),

  storageBarrier: barrier("storage"),
  textureBarrier: barrier("texture"),
  workgroupBarrier: barrier("workgroup"),
  workgroupUniformLoad: { signatures: ["(ptr<workgroup>) -> pointee"], uniformOperand: 0, ...WAITS },

  subgroupElect: subgroup("() -> bool", "invocation"),
  subgroupAll: reduction("(bool) -> bool", "&"),
  subgroupAny: reduction("(bool) -> bool", "|"),
  subgroupBallot: subgroup("(bool) -> vec4<u32>", "subgroup"),
  subgroupAdd: reduction(NUMBER, "+"),
  subgroupExclusiveAdd: reduction(NUMBER, "+", "exclusive"),
  subgroupInclusiveAdd: reduction(NUMBER, "+", "inclusive"),
  subgroupMul: reduction(NUMBER, "*"),
  subgroupExclusiveMul: reduction(NUMBER, "*", "exclusive"),
  subgroupInclusiveMul: reduction(NUMBER, "*", "inclusive"),
  subgroupMin: reduction(NUMBER, "min"),
  subgroupMax: reduction(NUMBER, "max"),
  subgroupAnd: reduction(INTEGER, "&"),
  subgroupOr: reduction(INTEGER, "|"),
  subgroupXor: reduction(INTEGER, "^"),
  subgroupBroadcast: { ...subgroup(FROM_ID, "subgroup"), exchange: { source: "at" }, constraint: idUpTo(LAST_IN_SUBGROUP) },
  subgroupBroadcastFirst: { ...subgroup(NUMBER, "subgroup"), exchange: { source: "first" } },
  subgroupShuffle: shuffle(FROM_ID, "at", "invocation id"),
  subgroupShuffleUp: { ...shuffle(FROM_DELTA, "up", "delta"), uniformOperand: 1 },
  subgroupShuffleDown: { ...shuffle(FROM_DELTA, "down", "delta"), uniformOperand: 1 },
  subgroupShuffleXor: { ...shuffle(FROM_DELTA, "xor", "mask"), uniformOperand: 1 },
  quadBroadcast: { ...inQuad(FROM_ID, { source: "inQuad" }), constraint: idUpTo(3) },
  quadSwapX: inQuad(NUMBER, { source: "swap", direction: 0 }),
  quadSwapY: inQuad(NUMBER, { source: "swap", direction: 1 }),
  quadSwapDiagonal: inQuad(NUMBER, { source: "swap", direction: 2 }),
} satisfies Record<string, Row>;
