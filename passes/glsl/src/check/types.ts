import {
  arrayOf,
  bool,
  excessOf,
  f32,
  Inexpressible,
  i32,
  isHandle,
  isNumeric,
  matrixOf,
  type ScalarType,
  type StructType,
  sampler,
  scalarOrVector,
  structOf,
  type Type,
  TypeRecord,
  u32,
  voidType,
} from "@nanoshade/ir";
import { SourceError, type Span, suggestion } from "@nanoshade/pipeline";
import { type Field, type Precision, typeName } from "../interface.ts";
import type * as Syntax from "../syntax.ts";
import { type Checker, redeclared } from "./checker.ts";
import { dataTypeOf, firstVersionOf, opaqueNamed } from "./handles.ts";
import { knownInteger } from "./known-values.ts";
import { type Qualifiers, readQualifiers } from "./qualifiers.ts";

const SCALARS: Readonly<Record<string, ScalarType>> = { "": f32, i: i32, u: u32, b: bool };

let numericTypes: ReadonlyMap<string, Type> | undefined;

function listNumericTypes(): Map<string, Type> {
  const types = new Map<string, Type>([["void", voidType]]);
  for (const count of [1, 2, 3, 4]) {
    for (const scalar of Object.values(SCALARS))
      types.set(typeName(scalarOrVector(scalar, count)), scalarOrVector(scalar, count));
    if (count === 1) continue;
    types.set(`mat${count}`, matrixOf(f32, count, count));
    for (const rows of [2, 3, 4]) types.set(`mat${count}x${rows}`, matrixOf(f32, count, rows));
  }
  return types;
}

export function numericType(name: string): Type | undefined {
  numericTypes ??= listNumericTypes();
  return numericTypes.get(name);
}

const LACKED_TYPES = /^(double|d(vec[234]|mat[234](x[234])?)|atomic_uint|[iu]?subpassInput(MS)?)$/;
const SIZED_TYPES = /^((u?int|float)(8|16|32|64)_t|[iuf](8|16|32|64)(vec[234]|mat[234](x[234])?))$/;

/** A type that the version has a keyword for. */
export function builtinType(c: Checker, name: string, span: Span): Type | undefined {
  const numeric = numericType(name);
  if (numeric) return c.version === 100 && /^u|x/.test(name) ? undefined : numeric;
  const opaque = opaqueNamed(name);
  if (opaque) {
    if (c.version < firstVersionOf(name, opaque)) return undefined;
    return opaque.class !== "sampler"
      ? new TypeRecord("texture", name).as()
      : opaque.isShadow
        ? SHADOW_SAMPLER
        : sampler;
  }
  if (c.version >= 310 && (LACKED_TYPES.test(name) || SIZED_TYPES.test(name)))
    throw new Inexpressible({}, `the type '${name}'`, span);
  return undefined;
}

const SHADOW_SAMPLER: Type = /* @__PURE__ */ new TypeRecord("sampler", "samplerShadow").as();

export const typeNames = (c: Checker): string[] => [
  ...listNumericTypes().keys(),
  "sampler2D",
  "samplerCube",
  ...c.namesInScope("structure"),
];

function namedType(c: Checker, { text, span }: Syntax.Name): Type {
  const entry = c.lookUp(text);
  if (entry?.kind === "structure") return entry.type;
  if (entry) throw new SourceError("invalid-type", `'${text}' is a ${entry.kind}, not a type`, span);
  const type = builtinType(c, text, span);
  if (type) return type;
  if (numericType(text) || opaqueNamed(text))
    throw new SourceError("unknown-name", `${c.dialect} has no type '${text}'`, span);
  throw new SourceError("unknown-name", `there is no type '${text}'${suggestion(text, typeNames(c))}`, span);
}

export const innermost = (type: Type): Type => (type.kind === "array" ? innermost(type.element) : type);

/** Whether a type, or any part of it, passes a test. */
export function holds(type: Type, test: (part: Type) => boolean, seen = new Set<Type>()): boolean {
  if (test(type)) return true;
  if (type.kind === "array") return holds(type.element, test, seen);
  if (type.kind !== "struct" || seen.has(type)) return false;
  seen.add(type);
  return type.members.some((member) => holds(member.type, test, seen));
}

export const isUnsized = (type: Type): boolean =>
  type.kind === "array" && (type.count === 0 || isUnsized(type.element));

export function withinLimits<T extends Type>(type: T, span: Span): T {
  const excess = excessOf(type);
  if (excess) throw new SourceError("limit", `this is ${excess}`, span);
  return type;
}

/** Arrays of a type. A size that is left out gives one of no length. */
export function withSizes(c: Checker, element: Type, sizes: Syntax.ArraySizes, span: Span): Type {
  let type = element;
  for (let i = sizes.length - 1; i >= 0; i--) {
    if (type === voidType) throw new SourceError("invalid-type", "there are no arrays of void", span);
    if (type.kind === "array" && c.version < 310)
      throw new SourceError("invalid-type", `${c.dialect} has no arrays of arrays`, span);
    const size = sizes[i];
    const count = size && knownInteger(c, size, "the size of an array");
    if (size && (count as number) < 1)
      throw new SourceError("invalid-type", `the size of an array must be at least 1, but is ${count}`, size.span);
    type = withinLimits(arrayOf(type, count), span);
  }
  return type;
}

/** Requires a type that a variable, a member or a parameter can have. */
export function requireComplete(type: Type, { text, span }: Syntax.Name): void {
  if (type === voidType) throw new SourceError("invalid-type", `'${text}' cannot be void`, span);
  if (isUnsized(type)) throw new SourceError("invalid-type", `the array '${text}' needs a size`, span);
}

/** The name under which a type's default precision is set, if it has a precision. */
function precisionKey(type: Type): string | undefined {
  const part = innermost(type);
  if (isHandle(part)) return part.name;
  if (!isNumeric(part) || part.scalar === bool) return undefined;
  return part.scalar === f32 ? "float" : "int";
}

export function precisionOf(c: Checker, type: Type, written: Precision | undefined, span: Span): Precision | undefined {
  const key = precisionKey(type);
  if (key === undefined) {
    if (written) throw new SourceError("qualifier", `${typeName(type)} cannot have a precision`, span);
    return undefined;
  }
  const precision = written ?? c.defaultPrecision(key);
  if (precision || !c.isEs) return precision;
  throw new SourceError(
    "qualifier",
    `${typeName(type)} has no default precision here: write 'precision highp ${key};' before this`,
    span,
  );
}

export function checkDefaultPrecision(c: Checker, { precision, type: specifier }: Syntax.DefaultPrecision): void {
  const type = resolveType(c, specifier);
  if (type !== f32 && type !== i32 && !isHandle(type)) {
    throw new SourceError(
      "invalid-type",
      `a default precision is for float, int, a sampler or an image, not for ${typeName(type)}`,
      specifier.span,
    );
  }
  c.setDefaultPrecision(precisionKey(type) as string, precision);
}

/** Makes the structure for a `struct` or a block, whose members have the qualifiers that `qualify` gives them. */
export function structFrom(
  c: Checker,
  name: Syntax.Name,
  members: readonly Syntax.Declaration[],
  qualify: (member: Syntax.Declaration) => Qualifiers,
  mayEndUnsized = false,
): StructType {
  const fields = new Map<string, Field>();
  for (const member of members) {
    if (member.type.members)
      throw new SourceError(
        "invalid-type",
        "a structure cannot be defined inside another, or in a block",
        member.type.span,
      );
    const { precision: written, layout, words: qualifiers } = qualify(member);
    const base = resolveType(c, member.type);
    const precision = precisionOf(c, base, written, member.type.span);
    for (const declarator of member.declarators) {
      const { text, span } = declarator.name;
      const type = withSizes(c, base, declarator.sizes, span);
      const isLast = member === members.at(-1) && declarator === member.declarators.at(-1);
      requireComplete(mayEndUnsized && isLast && type.kind === "array" ? type.element : type, declarator.name);
      c.requireUnreserved(declarator.name);
      const earlier = fields.get(text);
      if (earlier) throw redeclared(declarator.name, earlier.span);
      fields.set(text, { name: text, type, precision, layout, qualifiers, span });
    }
  }
  if (fields.size === 0)
    throw new SourceError("invalid-type", "a structure or a block needs at least one member", name.span);
  const type = withinLimits(structOf(name.text || "Unnamed", [...fields.values()]), name.span);
  c.fields.set(type, [...fields.values()]);
  return type;
}

function defineStruct(c: Checker, specifier: Syntax.TypeSpecifier, members: readonly Syntax.Declaration[]): Type {
  const type = structFrom(c, specifier, members, (member) =>
    readQualifiers(c, member, "a member of a structure", "precise"),
  );
  if (specifier.text) c.define(specifier, { kind: "structure", type, span: specifier.span });
  const data = dataTypeOf(c, type);
  if (data) c.structs.push(data as StructType);
  return type;
}

export function resolveType(c: Checker, specifier: Syntax.TypeSpecifier): Type {
  const { members, sizes, span } = specifier;
  return withSizes(c, members ? defineStruct(c, specifier, members) : namedType(c, specifier), sizes, span);
}
