/** Every operator, builtin, conversion, constructor, swizzle and index that gives a number, at each overload. */

import { type AddedConstruct, operationsAmong } from "@nanoshade/extend";
import {
  type Builtin,
  bool,
  builtinFunctions,
  computedOnce,
  f16,
  f32,
  i32,
  isNumeric,
  matrixOf,
  type NumericType,
  type Pattern,
  preferredScalar,
  Scalars,
  scalarOrVector,
  TEXTURE_SHAPES,
  type TextureParameter,
  type TextureType,
  type Type,
  textureOf,
  textureSignature,
  u32,
  vectorOf,
  withScalar,
  words,
} from "@nanoshade/ir";
import { overloadsGiving } from "../generate/overloads.ts";
import { times } from "../random.ts";

export interface Operation {
  /** That of the builtin, or else the kind of node. */
  readonly name: string;
  readonly parameters: readonly NumericType[];
  readonly result: NumericType;
  /** WGSL, with a `$` for each operand. */
  readonly format: string;
  /** The textures and samplers that it names. */
  readonly handles?: readonly Type[];
  readonly collective?: Builtin["row"]["collective"];
}

const SCALARS = [i32, u32, f32, bool, f16];
const SIZES = [2, 3, 4];
const VECTORS = SCALARS.flatMap((scalar) => SIZES.map((size) => vectorOf(scalar, size)));
const MATRICES = [f32, f16].flatMap((scalar) =>
  SIZES.flatMap((columns) => SIZES.map((rows) => matrixOf(scalar, columns, rows))),
);
const TYPES: readonly NumericType[] = [...SCALARS, ...VECTORS, ...MATRICES];

export const componentsOf = (type: NumericType): number =>
  type.kind === "scalar" ? 1 : type.count * componentsOf(type.element);

const spellingOf = computedOnce(({ name }: Type) => ({ word: name.replace(/\W+/g, "_").replace(/_$/, "") }));

/** A type's name, as a part of an identifier. */
export const wordFor = (type: Type): string => spellingOf(type).word;

export const handleName = (type: Type): string => `the_${wordFor(type)}`;

export const callFormat = (callee: string, operands: number): string =>
  `${callee}(${times(operands, () => "$").join(", ")})`;

export function builtinFormat({ form, name }: Builtin, operands: number): string {
  return form === "function" ? callFormat(name, operands) : form === "unary" ? `(${name}$)` : `($ ${name} $)`;
}

function builtinsGiving(result: NumericType): Operation[] {
  return (["operators", "builtins", "derivatives", "subgroups"] as const)
    .flatMap((family) => overloadsGiving(family, result).flat())
    .map(({ builtin, parameters, suffix }) => ({
      name: builtin.name,
      parameters: parameters as NumericType[],
      result,
      format: builtinFormat(builtin, parameters.length) + suffix,
      collective: builtin.row.collective,
    }));
}

function* conversionsTo(result: NumericType): Generator<Operation> {
  const scalars = result.kind === "matrix" ? [f32, f16] : SCALARS;
  for (const scalar of scalars.filter((each) => each !== result.scalar)) {
    yield { name: "convert", parameters: [withScalar(result, scalar)], result, format: `${result.name}($)` };
  }
  const bits = (type: NumericType): number =>
    type.kind === "matrix" || type.scalar === bool ? Number.NaN : componentsOf(type) * (type.scalar === f16 ? 16 : 32);
  for (const from of TYPES.filter((type) => type !== result && bits(type) === bits(result))) {
    yield { name: "bitcast", parameters: [from], result, format: `bitcast<${result.name}>($)` };
  }
}

function constructorsOf(result: NumericType): Operation[] {
  if (result.kind === "scalar") return [];
  const { scalar, count, element } = result;
  const mixed = [
    [1],
    ...(count === 3
      ? [
          [2, 1],
          [1, 2],
        ]
      : count === 4
        ? [
            [3, 1],
            [1, 3],
            [2, 2],
            [2, 1, 1],
          ]
        : []),
  ];
  const lists =
    result.kind === "vector"
      ? mixed.map((sizes) => sizes.map((size) => scalarOrVector(scalar, size)))
      : componentsOf(result) === 4
        ? [times(4, () => scalar)]
        : [];
  return [times(count, () => element), ...lists].map((parameters) => ({
    name: "construct",
    parameters,
    result,
    format: callFormat(result.name, parameters.length),
  }));
}

/** In order, reversed, rotated, repeated and shifted. */
const SWIZZLES = words("xy yx xx yz zw xz xyz zyx yzx xxx xxy yzw xyzw wzyx yzwx zyxw xxxx xyxy");

function* partsGiving(result: NumericType): Generator<Operation> {
  for (const whole of [...VECTORS, ...MATRICES]) {
    const part = (name: string, format: string, ...more: NumericType[]): Operation => ({
      name,
      parameters: [whole, ...more],
      result,
      format,
    });
    if (whole.element === result) {
      for (const index of [i32, u32]) yield part("index", "$[$]", index);
      for (let i = 0; i < whole.count; i++)
        yield whole.kind === "vector" ? part("member", `$.${"xyzw"[i]}`) : part("index", `$[${i}]`);
    }
    if (whole.kind !== "vector" || result.kind !== "vector" || whole.scalar !== result.scalar) continue;
    for (const letters of SWIZZLES) {
      const fits = letters.length === result.count && [...letters].every((each) => "xyzw".indexOf(each) < whole.count);
      if (fits) yield part("swizzle", `$.${letters}`);
    }
  }
}

/** An offset and a component must be constants, so they are part of the format. */
function textureCall(builtin: Builtin, given: readonly TextureParameter[], result: Type, variant: number): Operation {
  const parameters: NumericType[] = [];
  const handles: Type[] = [];
  const operands = given.map(({ role, accepts }) => {
    if (role === "texture" || role === "sampler") {
      handles.push(accepts as Type);
      return handleName(accepts as Type);
    }
    const { scalars, shape, count } = accepts as Pattern;
    if (role === "component") return `${1 + variant}`;
    if (role === "offset") return `vec${count}(${[1, -2, 3].slice(0, count).join(", ")})`;
    const scalar = scalars === (Scalars.i32 | Scalars.u32) ? [i32, u32][variant] : preferredScalar(scalars);
    parameters.push(scalarOrVector(scalar, shape === "scalar" ? 1 : count));
    return "$";
  });
  const { name, row } = builtin;
  const format = `${name}(${operands.join(", ")})`;
  return { name, parameters, result: result as NumericType, format, handles, collective: row.collective };
}

function* textureReads(): Generator<Operation> {
  const textures: TextureType[] = Object.values(TEXTURE_SHAPES)
    .filter((shape) => shape.class !== "storage")
    .flatMap((shape) =>
      (shape.keyword === "texture_2d" ? [f32, i32, u32] : [f32]).map((each) => textureOf(shape, each)),
    );
  for (const builtin of builtinFunctions.values()) {
    if (!builtin.isTexture || builtin.row.effect) continue;
    for (const texture of textures) {
      const signature = textureSignature(builtin, texture);
      if (!signature) continue;
      const { parameters, result } = signature;
      const required = parameters.filter(({ optional }) => !optional);
      yield textureCall(builtin, required, result, 0);
      yield textureCall(builtin, parameters, result, 1);
    }
  }
}

export function allOperations(): Operation[] {
  const logical = ["&&", "||"].map((name) => ({
    name,
    parameters: [bool, bool],
    result: bool,
    format: `($ ${name} $)`,
  }));
  return [
    ...TYPES.flatMap((type) => [
      ...builtinsGiving(type),
      ...conversionsTo(type),
      ...constructorsOf(type),
      ...partsGiving(type),
    ]),
    ...logical,
    ...textureReads(),
  ];
}

/** Each overload of the added expressions and builtins that take and give only numbers. */
export function addedOperations(constructs: readonly AddedConstruct[]): Operation[] {
  const giving = operationsAmong(constructs).filter(
    ({ form, buffers }) => form !== "statement" && buffers.length === 0,
  );
  return giving
    .flatMap(({ variants }) => variants)
    .filter(
      ({ operands, result }) => isNumeric(result) && operands.every(({ type, access }) => !access && isNumeric(type)),
    )
    .filter(({ builtin }) => !builtin.row.effect)
    .map(({ builtin, operands, result }) => ({
      name: builtin.name,
      parameters: operands.map(({ type }) => type as NumericType),
      result: result as NumericType,
      format: callFormat(builtin.name, operands.length),
      collective: builtin.row.collective,
    }));
}
