/** What GLSL calls each builtin. Those for textures are in `textures.ts`. */

import {
  type Builtin,
  type BuiltinCall,
  bool,
  type Derivative,
  f16,
  f32,
  i32,
  type ScalarType,
  Semantics,
  type StructType,
  scalarOf,
  type Type,
  u32,
  withScalar,
  words,
} from "@nanoshade/ir";
import { binary, conditional, unary } from "./operators.ts";
import { callOf, type Phrase, type Printer, primary } from "./printer.ts";
import { typeText } from "./types.ts";

/** A call, with its operands already spelled. */
type Speller = (p: Printer, call: BuiltinCall, args: readonly Phrase[]) => Phrase;

/** The name of a function that takes the same operands, or a way to write the call. */
export type Spelling = string | Speller;

export const applied = (p: Printer, name: string, args: readonly Phrase[]): Phrase =>
  callOf(
    p,
    name,
    args.map(({ text }) => text),
  );

/** The same shape, of another scalar. A literal only changes its suffix. */
export function convertedTo(p: Printer, scalar: ScalarType, phrase: Phrase, type: Type): Phrase {
  if (scalarOf(type) === scalar) return phrase;
  const digits = /^(\d{1,7})u?$/.exec(phrase.text)?.[1];
  if (digits && scalar !== bool && scalar !== f16)
    return primary(digits + (scalar === u32 ? "u" : scalar === f32 ? ".0" : ""));
  return callOf(p, typeText(p, withScalar(type, scalar)), [phrase.text]);
}

const infix: Speller = (p, { op }, [left, right]) => binary(p, left, op.name, right);

const comparison =
  (forVectors: string): Speller =>
  (p, call, args) =>
    call.type.kind === "vector" ? applied(p, forVectors, args) : infix(p, call, args);

/** GLSL has `&` and `|` only for integers. */
const bitwise: Speller = (p, call, args) => {
  const { op, type } = call;
  if (scalarOf(type) !== bool) return infix(p, call, args);
  if (type === bool) return binary(p, args[0], op.name.repeat(2), args[1]);
  return applied(p, typeText(p, type), [
    infix(
      p,
      call,
      args.map((arg) => convertedTo(p, u32, arg, type)),
    ),
  ]);
};

const ofVectors: Speller = (p, call, args) => (call.args[0].type === bool ? args[0] : applied(p, call.op.name, args));

const givingSigned =
  (name: string): Speller =>
  (p, { type }, args) =>
    convertedTo(p, scalarOf(type), applied(p, name, args), withScalar(type, i32));

const bitField =
  (name: string): Speller =>
  (p, _, args) =>
    applied(
      p,
      name,
      args.map((arg, i) => (i < args.length - 2 ? arg : convertedTo(p, i32, arg, u32))),
    );

const derivative: Speller = (p, { op }, args) => {
  const { axis, fineness } = op.row.derivative as Derivative;
  const suffix = !p.isVulkan || fineness === "either" ? "" : fineness === "fine" ? "Fine" : "Coarse";
  return applied(p, (axis === "both" ? "fwidth" : `dFd${axis}`) + suffix, args);
};

/** `orderOperands` has seen to it that the comparand can be written twice. The helper is in `module.ts`. */
const compareExchange: Speller = (p, { type }, args) => {
  p.exchanges.add(type as StructType);
  return applied(p, p.names.predeclared(EXCHANGE_HELPER), [applied(p, "atomicCompSwap", args), args[1]]);
};

export const EXCHANGE_HELPER = "exchange_result";

/** `barrier` orders only workgroup memory by itself. */
const barrier: Speller = (_, { op }) => {
  const ordersMore = (op.qualifiers?.ordering?.semantics ?? 0) & (Semantics.Storage | Semantics.Texture);
  return primary(ordersMore ? "memoryBarrier(), barrier()" : "barrier()");
};

/** A subgroup operation, from one of the extensions. The id of an invocation is unsigned. */
const inSubgroup =
  (extension: string, name?: string): Speller =>
  (p, call, args) => {
    p.extensions.add(`GL_KHR_shader_subgroup_${extension}`);
    if (call.type.bit === f16.bit) p.extensions.add("GL_EXT_shader_subgroup_extended_types_float16");
    return applied(
      p,
      name ?? call.op.name,
      args.map((arg, i) => (i > 0 ? convertedTo(p, u32, arg, call.args[i].type) : arg)),
    );
  };

/** The builtins that GLSL spells as the IR does. */
const SAME_NAMES = `sign min max clamp step smoothstep mix fma ceil floor trunc fract ldexp sin cos tan asin acos atan sinh
  cosh tanh asinh acosh atanh degrees radians exp exp2 log log2 pow sqrt dot cross length distance normalize reflect
  refract determinant transpose inverse atomicAdd atomicMax atomicMin atomicAnd atomicOr atomicXor atomicExchange
  memoryBarrier`;

const each = (names: string, spelling: Spelling): Record<string, Spelling> =>
  Object.fromEntries(words(names).map((name) => [name, spelling]));

// biome-ignore format: a table reads best with a row to a line
const table = (): Readonly<Record<string, Spelling>> => ({
  ...Object.fromEntries(words(SAME_NAMES).map((name) => [name, name])),
  ...each("+ * / % ^ << >>", infix),
  ...each("& |", bitwise),
  "-": (p, call, args) => (args.length === 1 ? unary("-", args[0]) : infix(p, call, args)),
  "~": (_, __, args) => unary("~", args[0]),
  "!": (p, { type }, args) => (type === bool ? unary("!", args[0]) : applied(p, "not", args)),
  "==": comparison("equal"),
  "!=": comparison("notEqual"),
  "<": comparison("lessThan"),
  "<=": comparison("lessThanEqual"),
  ">": comparison("greaterThan"),
  ">=": comparison("greaterThanEqual"),
  ...each("all any", ofVectors),
  select: (p, call, args) => (call.args[2].type === bool ? conditional(p, args[2], args[1], args[0]) : applied(p, "mix", args)),
  abs: (p, { type }, args) => (scalarOf(type) === u32 ? args[0] : applied(p, "abs", args)),
  round: "roundEven",
  atan2: "atan",
  inverseSqrt: "inversesqrt",
  faceForward: "faceforward",
  modulo: "mod",
  countOneBits: givingSigned("bitCount"),
  firstLeadingBit: givingSigned("findMSB"),
  firstTrailingBit: givingSigned("findLSB"),
  reverseBits: "bitfieldReverse",
  extractBits: bitField("bitfieldExtract"),
  insertBits: bitField("bitfieldInsert"),
  pack4x8snorm: "packSnorm4x8",
  pack4x8unorm: "packUnorm4x8",
  pack2x16snorm: "packSnorm2x16",
  pack2x16unorm: "packUnorm2x16",
  pack2x16float: "packHalf2x16",
  unpack4x8snorm: "unpackSnorm4x8",
  unpack4x8unorm: "unpackUnorm4x8",
  unpack2x16snorm: "unpackSnorm2x16",
  unpack2x16unorm: "unpackUnorm2x16",
  unpack2x16float: "unpackHalf2x16",
  arrayLength: (_, __, [array]) => primary(`uint(${array.text}.length())`),
  ...each("dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine fwidth fwidthCoarse fwidthFine", derivative),
  atomicLoad: (p, { type }, [memory]) => callOf(p, "atomicOr", [memory.text, type === u32 ? "0u" : "0"]),
  atomicStore: "atomicExchange",
  atomicSub: (p, _, [memory, value]) => applied(p, "atomicAdd", [memory, unary("-", value)]),
  atomicCompareExchangeWeak: compareExchange,
  ...each("workgroupBarrier controlBarrier", barrier),
  storageBarrier: () => primary("memoryBarrierBuffer(), barrier()"),
  textureBarrier: () => primary("memoryBarrierImage(), barrier()"),
  ...each("subgroupElect subgroupBarrier", inSubgroup("basic")),
  ...each("subgroupAll subgroupAny", inSubgroup("vote")),
  ...each("subgroupBallot subgroupBroadcast subgroupBroadcastFirst", inSubgroup("ballot")),
  ...each("subgroupAdd subgroupExclusiveAdd subgroupInclusiveAdd subgroupMul subgroupExclusiveMul subgroupInclusiveMul", inSubgroup("arithmetic")),
  ...each("subgroupMin subgroupMax subgroupAnd subgroupOr subgroupXor", inSubgroup("arithmetic")),
  ...each("subgroupShuffle subgroupShuffleXor", inSubgroup("shuffle")),
  ...each("subgroupShuffleUp subgroupShuffleDown", inSubgroup("shuffle_relative")),
  quadBroadcast: inSubgroup("quad", "subgroupQuadBroadcast"),
  quadSwapX: inSubgroup("quad", "subgroupQuadSwapHorizontal"),
  quadSwapY: inSubgroup("quad", "subgroupQuadSwapVertical"),
  quadSwapDiagonal: inSubgroup("quad", "subgroupQuadSwapDiagonal"),
});

let spellings: ReturnType<typeof table> | undefined;

/** Nothing for a builtin that a pass must spell out first. */
export function spellingOf({ name }: Builtin): Spelling | undefined {
  spellings ??= table();
  return spellings[name];
}
