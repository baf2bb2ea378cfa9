/**
 * GLSL's built-in functions, but for those of textures and images.
 *
 * A signature lists its parameters. `F`, `I`, `U` and `B` are a scalar or a vector of floats, ints, uints or booleans, all of
 * one size, and `f`, `i`, `u` and `b` are scalars. `M` is a matrix, and `Q` a square one. `V` is a vector of floats of any
 * size. A digit fixes the size, and `v` rules scalars out. `>` marks an output, and `@` the memory of an atomic. Signatures are parted by
 * `|`, and one that starts with a version is only in that version and later ones.
 */

import {
  atomicOf,
  type BuiltinName,
  bool,
  builtinFunctions,
  builtinNamed,
  type Expression,
  f32,
  fold,
  i32,
  type MemoryScope,
  matrixOf,
  node,
  type PointerType,
  partCount,
  pointerTo,
  Scalars,
  type ScalarType,
  Semantics,
  type Stage,
  scalarOrVector,
  type Type,
  u32,
  vectorOf,
  withScalar,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { builtinVariable } from "./builtin-variables.ts";
import type { Checker, Variable } from "./checker.ts";
import { compare } from "./equality.ts";
import { NOTHING, type Operand } from "./operand.ts";
import { byColumns } from "./operators.ts";
import { allReusable, reusable } from "./order.ts";
import type { Signature, SignatureParameter } from "./overloads.ts";

/** `values` has the pointer for the memory of an atomic. It gives the result, and then the value of each output. */
type Lowering = (c: Checker, ...values: Expression[]) => Expression | Expression[];

export interface BuiltinFunction {
  readonly signatures: string;
  readonly lower: Lowering;
  readonly stages?: readonly Stage[];
  /** It is there only with this extension, in the versions before `coreSince`. */
  readonly extension?: string;
  readonly coreSince?: number;
  /** A call to it is never a constant expression. */
  readonly isRuntime?: boolean;
}

const as =
  (name: BuiltinName): Lowering =>
  (c, ...values) =>
    c.op(name, ...values);

/** For a builtin of the Tree whose operands must all be vectors if one is. */
const spread =
  (name: BuiltinName): Lowering =>
  (c, ...values) => {
    const { type } = values.find((value) => value.type.kind === "vector") ?? values[0];
    return c.op(name, ...values.map((value) => c.splat(value, type)));
  };

/** For one that takes only vectors. */
const orScalar =
  (name: BuiltinName, scalar: Lowering): Lowering =>
  (c, ...values) =>
    values[0].type.kind === "scalar" ? scalar(c, ...allReusable(c, values)) : c.op(name, ...values);

const bitsAs =
  (scalar: ScalarType): Lowering =>
  (c, value) =>
    fold(node("bitcast", withScalar(value.type, scalar), undefined, [value], c.span));

const counted =
  (name: BuiltinName): Lowering =>
  (c, value) =>
    c.convert(c.op(name, value), i32);

const parted =
  (name: "modf" | "frexp"): Lowering =>
  (c, value) => {
    const parts = c.pin(c.op(name, value));
    return [c.part(parts, 0), c.part(parts, 1)];
  };

const withCarry =
  (operator: "+" | "-"): Lowering =>
  (c, ...values) => {
    const [a, b] = c.pinAll(values);
    const result = c.pin(c.op(operator, a, b));
    return [result, c.convert(operator === "+" ? c.op("<", result, a) : c.op("<", a, b), u32)];
  };

const wideProduct: Lowering = (c, ...values) => {
  const [a, b] = c.pinAll(values);
  return [NOTHING, c.op("multiplyHigh", a, b), c.op("*", a, b)];
};

const mix: Lowering = (c, a, b, t) => c.op(t.type.bit === Scalars.bool ? "select" : "mix", a, b, t);

const outerProduct: Lowering = (c, ...values) => {
  const [column, row] = allReusable(c, values);
  const type = matrixOf(f32, partCount(row.type), partCount(column.type));
  return c.construct(
    type,
    Array.from({ length: type.count }, (_, i) => c.op("*", column, c.part(row, i))),
  );
};

const refractScalar: Lowering = (c, incident, normal, eta) => {
  const [a, b] = [incident, normal].map((value) => c.construct(vectorOf(f32, 2), [value, c.zero(f32)]));
  return c.part(c.op("refract", a, b, eta), 0);
};

const atomic = (name: BuiltinName, signatures = "310 @i i|310 @u u"): BuiltinFunction => ({
  signatures,
  isRuntime: true,
  lower(c, pointer, ...given) {
    const { element, space, access } = pointer.type as PointerType;
    if (space !== "storage" && space !== "workgroup")
      throw new SourceError(
        "address-space",
        "an atomic function works only on a buffer or a shared variable",
        pointer.span,
      );
    const cast = node(
      "bitcast",
      pointerTo(atomicOf(element as ScalarType), space, access),
      undefined,
      [pointer],
      c.span,
    );
    const result = c.op(name, cast, ...given);
    return given.length === 2 ? c.part(result, 0) : result;
  },
});

const barrier = (
  name: BuiltinName,
  scope: MemoryScope,
  memory: number,
  more?: Partial<BuiltinFunction>,
): BuiltinFunction => ({
  signatures: "310",
  lower: (c) =>
    c.op(builtinNamed(name).qualified({ ordering: { scope, semantics: Semantics.AcquireRelease | memory } })),
  ...more,
});

const lacked = (name: string, signatures: string, result?: Type): BuiltinFunction => ({
  signatures,
  isRuntime: true,
  lower: (c, value) => c.refuse(`the function '${name}'`, result ?? value.type),
});

/** A Tree moves only numbers between invocations, so booleans travel as 0 and 1. */
const onNumbers =
  (name: BuiltinName): Lowering =>
  (c, value, ...rest) =>
    value.type.bit === Scalars.bool
      ? c.convert(c.op(name, c.convert(value, u32), ...rest), bool)
      : c.op(name, value, ...rest);

const isBelow = (id: Expression, limit: number): boolean => id.kind === "constant" && (id.op.value as number) < limit;

const lane = (c: Checker): Expression =>
  c.read((builtinVariable(c, "gl_SubgroupInvocationID", c.span) as Variable).operand);

/** The Tree's own builtin takes only a constant or uniform operand. `source` gives the lane to read for any other. */
const exchange =
  (name: BuiltinName, limit: number, source: (c: Checker, id: Expression) => Expression): Lowering =>
  (c, value, id) =>
    isBelow(id, limit) ? onNumbers(name)(c, value, id) : onNumbers("subgroupShuffle")(c, value, source(c, id));

function subgroupFunctions(): Record<string, BuiltinFunction> {
  const [NUMBER, BITS, ANY, FROM] = ["F|I|U", "I|U|B", "F|I|U|B", "F u|I u|U u|B u"];
  const functions: Record<string, BuiltinFunction> = {};
  const add = (extension: string, name: string, signatures: string, lower: Lowering): void => {
    functions[`subgroup${name}`] = {
      signatures,
      lower,
      extension: `GL_KHR_shader_subgroup_${extension}`,
      isRuntime: true,
    };
  };
  const addLacked = (extension: string, name: string, signatures: string, result?: Type): void =>
    add(extension, name, signatures, lacked(`subgroup${name}`, "", result).lower);
  add("basic", "Elect", "310", as("subgroupElect"));
  add("basic", "Barrier", "310", barrier("subgroupBarrier", "subgroup", Semantics.AnyMemory).lower);
  const memories = {
    "": Semantics.AnyMemory,
    Buffer: Semantics.Storage,
    Shared: Semantics.Workgroup,
    Image: Semantics.Texture,
  };
  for (const [name, memory] of Object.entries(memories))
    add("basic", `MemoryBarrier${name}`, "310", barrier("memoryBarrier", "subgroup", memory).lower);
  add("vote", "All", "b", as("subgroupAll"));
  add("vote", "Any", "b", as("subgroupAny"));
  add("vote", "AllEqual", ANY, (c, given) => {
    const value = reusable(c, given);
    return c.op("subgroupAll", compare(c, "==", value, onNumbers("subgroupBroadcastFirst")(c, value) as Expression));
  });
  for (const name of ["Add", "Mul", "Min", "Max", "And", "Or", "Xor"]) {
    const signatures = /And|Or|Xor/.test(name) ? BITS : NUMBER;
    for (const scan of ["", "Inclusive", "Exclusive"]) {
      const builtin = `subgroup${scan}${name}` as BuiltinName;
      if (builtinFunctions.has(builtin)) add("arithmetic", scan + name, signatures, onNumbers(builtin));
      else addLacked("arithmetic", scan + name, signatures);
    }
    addLacked("clustered", `Clustered${name}`, FROM);
  }
  add("ballot", "Ballot", "b", as("subgroupBallot"));
  add("ballot", "BroadcastFirst", ANY, onNumbers("subgroupBroadcastFirst"));
  add(
    "ballot",
    "Broadcast",
    FROM,
    exchange("subgroupBroadcast", 128, (_, id) => id),
  );
  addLacked("ballot", "InverseBallot", "U4", bool);
  addLacked("ballot", "BallotBitExtract", "U4 u", bool);
  for (const name of ["BitCount", "InclusiveBitCount", "ExclusiveBitCount", "FindLSB", "FindMSB"])
    addLacked("ballot", `Ballot${name}`, "U4", u32);
  add("shuffle", "Shuffle", FROM, onNumbers("subgroupShuffle"));
  add(
    "shuffle",
    "ShuffleXor",
    FROM,
    exchange("subgroupShuffleXor", 128, (c, mask) => c.op("^", lane(c), mask)),
  );
  add(
    "shuffle_relative",
    "ShuffleUp",
    FROM,
    exchange("subgroupShuffleUp", 128, (c, delta) => c.op("-", lane(c), delta)),
  );
  add(
    "shuffle_relative",
    "ShuffleDown",
    FROM,
    exchange("subgroupShuffleDown", 128, (c, delta) => c.op("+", lane(c), delta)),
  );
  add(
    "quad",
    "QuadBroadcast",
    FROM,
    exchange("quadBroadcast", 4, (c, id) => c.op("|", c.op("&", lane(c), ~3 >>> 0), id)),
  );
  add("quad", "QuadSwapHorizontal", ANY, onNumbers("quadSwapX"));
  add("quad", "QuadSwapVertical", ANY, onNumbers("quadSwapY"));
  add("quad", "QuadSwapDiagonal", ANY, onNumbers("quadSwapDiagonal"));
  return functions;
}

function listFunctions(): Map<string, BuiltinFunction> {
  const functions = new Map(Object.entries(subgroupFunctions()));
  /** Without a lowering, each is the Tree's builtin of the same name. */
  const add = (names: string, signatures: string, lower?: Lowering, more?: Partial<BuiltinFunction>): void => {
    for (const name of names.split(" "))
      functions.set(name, { signatures, lower: lower ?? spread(name as BuiltinName), ...more });
  };
  const ordered = "vF F|vI I|300 vU U";
  const inCompute = { stages: ["compute"] } as const;
  const inFragments = { stages: ["fragment"], isRuntime: true } as const;

  add("radians degrees sin cos tan asin acos exp log exp2 log2 sqrt floor ceil fract length", "F");
  add("sinh cosh tanh asinh acosh atanh trunc round", "300 F");
  add("pow distance", "F F");
  add("atan", "F|F F", (c, ...values) => c.op(values.length === 2 ? "atan2" : "atan", ...values));
  add("inversesqrt", "F", as("inverseSqrt"));
  add("abs sign", "F|300 I");
  add("roundEven", "300 F", as("round"));
  add("mod", "F F|F f", spread("modulo"));
  add("modf", "300 F >F", parted("modf"));
  add("min max", "F F|F f|300 I I|300 I i|300 U U|300 U u");
  add("clamp", "F F F|F f f|300 I I I|300 I i i|300 U U U|300 U u u");
  add("mix", "F F F|F F f|300 F F B|310 I I B|310 U U B|310 B B B", mix);
  add("step", "F F|f F");
  add("smoothstep", "F F F|f f F");
  add("isnan", "300 F", as("isNan"));
  add("isinf", "300 F", as("isInf"));
  add("floatBitsToInt", "300 F", bitsAs(i32));
  add("floatBitsToUint", "300 F", bitsAs(u32));
  add("intBitsToFloat", "300 I", bitsAs(f32));
  add("uintBitsToFloat", "300 U", bitsAs(f32));
  add("fma", "450 F F F");
  add("frexp", "310 F >I", parted("frexp"));
  add("ldexp", "310 F I");
  for (const format of ["Snorm2x16", "Unorm2x16", "Half2x16", "Snorm4x8", "Unorm4x8"]) {
    const [, encoding, lanes] = /(\D+)(.*)/.exec(format) as RegExpExecArray;
    const [name, since] = [
      lanes + (encoding === "Half" ? "float" : encoding.toLowerCase()),
      lanes === "4x8" ? 310 : 300,
    ];
    add(`pack${format}`, `${since} F${lanes[0]}`, as(`pack${name}` as BuiltinName));
    add(`unpack${format}`, `${since} u`, as(`unpack${name}` as BuiltinName));
  }

  add("dot", "F F", (c, a, b) => c.op(a.type === f32 ? "*" : "dot", a, b));
  add("cross", "F3 F3");
  add("normalize", "F", orScalar("normalize", as("sign")));
  add(
    "faceforward",
    "F F F",
    orScalar("faceForward", (c, n, i, reference) =>
      c.op("select", c.op("-", n), n, c.op("<", c.op("*", reference, i), 0)),
    ),
  );
  add(
    "reflect",
    "F F",
    orScalar("reflect", (c, i, n) => c.op("-", i, c.op("*", c.op("*", 2, c.op("*", n, i)), n))),
  );
  add("refract", "F F f", orScalar("refract", refractScalar));
  add("matrixCompMult", "M M", (c, a, b) => byColumns(c, "*", a, b));
  add("outerProduct", "300 V V", outerProduct);
  add("transpose", "300 M");
  add("determinant inverse", "300 Q");

  add("lessThan", ordered, as("<"));
  add("lessThanEqual", ordered, as("<="));
  add("greaterThan", ordered, as(">"));
  add("greaterThanEqual", ordered, as(">="));
  add("equal", `${ordered}|vB B`, as("=="));
  add("notEqual", `${ordered}|vB B`, as("!="));
  add("any all", "vB");
  add("not", "vB", as("!"));

  add("uaddCarry", "310 U U >U", withCarry("+"));
  add("usubBorrow", "310 U U >U", withCarry("-"));
  add("umulExtended", "310 U U >U >U", wideProduct);
  add("imulExtended", "310 I I >I >I", wideProduct);
  add("bitfieldExtract", "310 I i i|310 U i i", (c, value, ...range) =>
    c.op("extractBits", value, ...range.map((each) => c.convert(each, u32))),
  );
  add("bitfieldInsert", "310 I I i i|310 U U i i", (c, base, bits, ...range) =>
    c.op("insertBits", base, bits, ...range.map((each) => c.convert(each, u32))),
  );
  add("bitfieldReverse", "310 I|310 U", as("reverseBits"));
  add("bitCount", "310 I|310 U", counted("countOneBits"));
  add("findLSB", "310 I|310 U", counted("firstTrailingBit"));
  add("findMSB", "310 I|310 U", counted("firstLeadingBit"));

  for (const [name, builtin] of [
    ["dFdx", "dpdx"],
    ["dFdy", "dpdy"],
    ["fwidth", "fwidth"],
  ] as const) {
    add(name, "F", as(builtin), { ...inFragments, extension: "GL_OES_standard_derivatives", coreSince: 300 });
    for (const fineness of ["Fine", "Coarse"] as const)
      add(name + fineness, "450 F", as(`${builtin}${fineness}`), inFragments);
  }
  for (const [name, signatures] of [
    ["Centroid", "450 F"],
    ["Sample", "450 F i"],
    ["Offset", "450 F F2"],
  ]) {
    functions.set(`interpolateAt${name}`, { ...lacked(`interpolateAt${name}`, signatures), ...inFragments });
  }

  for (const name of ["Add", "Min", "Max", "And", "Or", "Xor", "Exchange"] as const)
    functions.set(`atomic${name}`, atomic(`atomic${name}`));
  functions.set("atomicCompSwap", atomic("atomicCompareExchangeWeak", "310 @i i i|310 @u u u"));
  add("barrier", "310", as("workgroupBarrier"), inCompute);
  functions.set("memoryBarrier", barrier("memoryBarrier", "device", Semantics.AnyMemory));
  functions.set("memoryBarrierBuffer", barrier("memoryBarrier", "device", Semantics.Storage));
  functions.set("memoryBarrierImage", barrier("memoryBarrier", "device", Semantics.Texture));
  functions.set("memoryBarrierShared", barrier("memoryBarrier", "device", Semantics.Workgroup, inCompute));
  functions.set("groupMemoryBarrier", barrier("memoryBarrier", "workgroup", Semantics.AnyMemory, inCompute));
  // There are no atomic counters for it to order.
  add("memoryBarrierAtomicCounter", "310", () => NOTHING);
  return functions;
}

let table: ReadonlyMap<string, BuiltinFunction> | undefined;

export function builtinFunctionTable(): ReadonlyMap<string, BuiltinFunction> {
  table ??= listFunctions();
  return table;
}

const SCALAR_LETTERS: Readonly<Record<string, ScalarType>> = { F: f32, V: f32, I: i32, U: u32, B: bool };

/** The types of a signature's parameters, at the size of the arguments. */
function instantiated(words: readonly string[], args: readonly Operand[]): Signature {
  let model: Type | undefined;
  const parameters = words.map((word, i): SignatureParameter => {
    const direction = word[0] === ">" ? "out" : word[0] === "@" ? "memory" : "in";
    const [letter, size] = word.replace(/^[>@v]/, "");
    const given = args[i]?.type;
    if (letter === "M" || letter === "Q") {
      model ??=
        given?.kind === "matrix" && (letter === "M" || given.count === given.element.count)
          ? given
          : matrixOf(f32, 4, 4);
      return { type: model, direction };
    }
    const scalar = SCALAR_LETTERS[letter.toUpperCase()];
    const count = given?.kind === "vector" ? given.count : word[0] === "v" || letter === "V" ? 2 : 1;
    if (size || letter === "V" || letter >= "a")
      return { type: scalarOrVector(scalar, letter === "V" ? count : Number(size ?? 1)), direction };
    model ??= scalarOrVector(scalar, count);
    return { type: withScalar(model, scalar), direction };
  });
  return { parameters };
}

/** The words of each signature that the version has. */
export function signatureWords({ signatures }: BuiltinFunction, version: number): string[][] {
  return signatures.split("|").flatMap((signature) => {
    const words = signature.split(" ");
    const since = Number(words[0]);
    return since > version ? [] : [since ? words.slice(1) : words];
  });
}

export const signaturesFor = (builtin: BuiltinFunction, version: number, args: readonly Operand[]): Signature[] =>
  signatureWords(builtin, version).map((words) => instantiated(words, args));
