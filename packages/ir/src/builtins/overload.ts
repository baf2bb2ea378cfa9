import type { Expression } from "../tree/node.ts";
import { isRuntimeArray, resultStruct } from "../types/composite.ts";
import { matrixOf, preferredScalar, Scalars, scalarOf, scalarOrVector, vectorOf } from "../types/numeric.ts";
import {
  type AtomicType,
  isConstructible,
  type PointerType,
  type ScalarType,
  sameType,
  type Type,
  voidType,
} from "../types/type.ts";
import type { Builtin } from "./builtin.ts";
import { FIRST_VARIABLE, type Pattern, type Signature } from "./signature.ts";
import { type TextureSignature, textureAmong, textureSignature } from "./textures.ts";

/** The overload of a builtin that a call selects. */
export interface Overload {
  readonly result: Type;
  readonly parameters: readonly (Pattern | undefined)[];
  /** What `S` stands for. */
  readonly scalar: ScalarType;
}

/** The sizes that a signature's variables have been given so far: four bits each, 0 while unknown. */
type Sizes = number;

const MISMATCH: Sizes = -1;

const sizeOf = (size: number, sizes: Sizes): number =>
  size < FIRST_VARIABLE ? size : (sizes >> (4 * (size - FIRST_VARIABLE))) & 15;

function bindSize(size: number, actual: number, sizes: Sizes): Sizes {
  if (sizes === MISMATCH) return MISMATCH;
  const known = sizeOf(size, sizes);
  if (known === 0) return sizes | (actual << (4 * (size - FIRST_VARIABLE)));
  return known === actual ? sizes : MISMATCH;
}

function bindShape({ shape, count, rows }: Pattern, type: Type, sizes: Sizes): Sizes {
  switch (type.kind) {
    case "scalar":
      return shape === "scalar" ? sizes : shape === "scalar-or-vector" ? bindSize(count, 1, sizes) : MISMATCH;
    case "vector":
      return shape === "vector" || shape === "scalar-or-vector" ? bindSize(count, type.count, sizes) : MISMATCH;
    case "matrix":
      return shape === "matrix" ? bindSize(rows, type.element.count, bindSize(count, type.count, sizes)) : MISMATCH;
    case "pointer":
      return matchesPointer(shape, type) ? sizes : MISMATCH;
    default:
      return MISMATCH;
  }
}

function matchesPointer(shape: Pattern["shape"], { element, space }: PointerType): boolean {
  if (shape === "ptr<atomic<S>>") return element.kind === "atomic";
  if (shape === "ptr<array>") return isRuntimeArray(element);
  return shape === "ptr<workgroup>" && space === "workgroup" && (isConstructible(element) || element.kind === "atomic");
}

/** The scalars that an operand whose shape matches can be read as. */
function readableAs(type: Type, pattern: Pattern): number {
  if (type.kind !== "pointer") return scalarOf(type).convertsTo;
  return pattern.shape === "ptr<atomic<S>>" ? (type.element as AtomicType).element.bit : -1;
}

function instantiate(pattern: Pattern, scalar: ScalarType, sizes: Sizes, args: readonly Expression[]): Type {
  const element = pattern.scalars ? preferredScalar(pattern.scalars) : scalar;
  switch (pattern.shape) {
    case "scalar-or-vector":
      return scalarOrVector(element, sizeOf(pattern.count, sizes));
    case "scalar":
      return element;
    case "vector":
      return vectorOf(element, sizeOf(pattern.count, sizes));
    case "matrix":
      return matrixOf(element, sizeOf(pattern.count, sizes), sizeOf(pattern.rows, sizes));
    case "pointee": {
      const pointee = (args[0].type as PointerType).element;
      return pointee.kind === "atomic" ? pointee.element : pointee;
    }
    default:
      return voidType;
  }
}

/** Gives the overload, or else the position of the first operand that does not fit. */
export function matchSignature(signature: Signature, args: readonly Expression[]): Overload | number {
  const { parameters, result } = signature;
  let sizes: Sizes = 0;
  let candidates = signature.scalars;
  for (let i = 0; i < args.length; i++) {
    const { type, kind } = args[i];
    const pattern = parameters[i];
    sizes = bindShape(pattern, type, sizes);
    if (sizes === MISMATCH) return i;
    // Abstract numbers exist only at compile time.
    if (kind !== "constant") candidates &= ~Scalars.abstract;
    if (pattern.scalars === 0) candidates &= readableAs(type, pattern);
    else if ((pattern.scalars & readableAs(type, pattern)) === 0) return i;
    if (candidates === 0) return i;
  }
  const scalar = preferredScalar(candidates);
  const type = instantiate(result, scalar, sizes, args);
  return { result: result.resultOf ? resultStruct(result.resultOf, type) : type, parameters, scalar };
}

/** As `matchSignature`, for a texture builtin. */
export function matchTextureSignature(signature: TextureSignature, args: readonly Expression[]): Overload | number {
  const parameters: (Pattern | undefined)[] = [];
  for (let i = 0; i < args.length; i++) {
    const { accepts } = signature.parameters[i];
    const { type } = args[i];
    const isExact = "kind" in accepts;
    const fits = isExact
      ? sameType(accepts, type)
      : bindShape(accepts, type, 0) !== MISMATCH && (accepts.scalars & readableAs(type, accepts)) !== 0;
    if (!fits) return i;
    parameters.push(isExact ? undefined : accepts);
  }
  return { result: signature.result, parameters, scalar: preferredScalar(Scalars.f32) };
}

export function acceptsCount({ parameters }: TextureSignature, count: number): boolean {
  return count === parameters.length || (count === parameters.length - 1 && parameters[count].optional);
}

/** The overloads of a builtin differ in shape, so the first that fits is the best: `S` takes the preferred scalar. */
export function resolveOverload(builtin: Builtin, args: readonly Expression[]): Overload | undefined {
  if (builtin.isTexture) {
    const texture = textureAmong(args);
    const signature = texture && textureSignature(builtin, texture);
    const match = signature && acceptsCount(signature, args.length) && matchTextureSignature(signature, args);
    return typeof match === "object" ? match : undefined;
  }
  const { signatures } = builtin;
  for (let i = 0; i < signatures.length; i++) {
    if (signatures[i].parameters.length !== args.length) continue;
    const match = matchSignature(signatures[i], args);
    if (typeof match === "object") return match;
  }
  return builtin.row.added?.overloadFor(args);
}

/** The scalar that an abstract operand is converted to. */
export function operandScalar(overload: Overload, position: number, operand: Type): ScalarType {
  const allowed = overload.parameters[position]?.scalars;
  return allowed ? preferredScalar(allowed & scalarOf(operand).convertsTo) : overload.scalar;
}
