import {
  type Access,
  type AddressSpace,
  arrayOf,
  atomicOf,
  bufferOf,
  defaultAccess,
  f32,
  i32,
  isConstructible,
  isHandle,
  matrixOf,
  pointerTo,
  type ScalarType,
  Sym,
  storageTextureOf,
  TEXEL_FORMATS,
  TEXTURE_SHAPES,
  Trait,
  type Type,
  textureOf,
  u32,
  vectorOf,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { requireStorableIn } from "./address-spaces.ts";
import { type Checker, describe } from "./checker.ts";
import { requireInteger, requireOverrideExpression } from "./conversions.ts";
import { ACCESS_MODES, SPELLABLE_SPACES } from "./predeclared.ts";
import { checkValue } from "./references.ts";
import { didYouMean } from "./suggest.ts";
import { requireWithinLimits } from "./type-limits.ts";

export const invalidType = (message: string, span: Span): SourceError => new SourceError("invalid-type", message, span);

export function rejectTemplate({ template, text, span }: Syntax.Expression): void {
  if (template) throw invalidType(`'${text}' does not take a template list`, span);
}

function checkEnumerant<Name extends string>(
  c: Checker,
  syntax: Syntax.Expression,
  allowed: readonly Name[],
  what: string,
): Name {
  const name = syntax.text as Name;
  const isName = syntax.kind === "name" && !syntax.template;
  const position = allowed.indexOf(name);
  if (isName && position >= 0 && !c.find(name)) return allowed[position];
  const hint = c.find(name) ? `, but '${name}' names a declaration here` : didYouMean(name, allowed);
  throw invalidType(`expected ${what}${hint}`, syntax.span);
}

/** The address space and access mode of a variable or a pointer type. */
export function checkSpaceAndAccess(
  c: Checker,
  spaceSyntax: Syntax.Expression,
  accessSyntax: Syntax.Expression | undefined,
): [AddressSpace, Access] {
  const space = checkEnumerant(c, spaceSyntax, SPELLABLE_SPACES, "an address space");
  if (!accessSyntax) return [space, defaultAccess(space)];
  const access = checkEnumerant(c, accessSyntax, ACCESS_MODES, "an access mode");
  if (space !== "storage") throw invalidType("only the storage address space takes an access mode", accessSyntax.span);
  if (access === "write") throw invalidType("a storage buffer is 'read' or 'read_write'", accessSyntax.span);
  return [space, access];
}

function checkCount(c: Checker, syntax: Syntax.Expression, what: string): number | Sym {
  // A type is needed even where the expression around it is not evaluated.
  const { unevaluated } = c;
  c.unevaluated = false;
  const count = requireOverrideExpression(requireInteger(c, checkValue(c, syntax), what), what);
  c.unevaluated = unevaluated;
  if (count.kind === "value") return count.op;
  if (count.kind !== "constant") {
    const symbol = new Sym("override", "length", count.type, count.span);
    c.overrides.push({ symbol, name: "array_length", initializer: count, derived: true });
    return symbol;
  }
  if ((count.op.value as number) < 1)
    throw invalidType(`${what} must be at least 1, but is ${count.op.value}`, count.span);
  return count.op.value as number;
}

function checkScalar(
  c: Checker,
  syntax: Syntax.Expression,
  allows: (type: ScalarType) => boolean,
  rule: string,
): ScalarType {
  const type = checkType(c, syntax);
  if (type.kind === "scalar" && allows(type)) return type;
  throw invalidType(`${rule}, not ${type.name}`, syntax.span);
}

function templateOf(
  { template, text, span }: Syntax.Expression,
  least: number,
  most = least,
): readonly Syntax.Expression[] {
  if (template && template.length >= least && template.length <= most) return template;
  const count =
    least === most ? `${least} template argument${least > 1 ? "s" : ""}` : `${least} or ${most} template arguments`;
  throw invalidType(`'${text}' takes ${count}`, span);
}

function checkBuffer(c: Checker, syntax: Syntax.Expression): Type {
  c.requireFeature("buffer_view", "'buffer'", syntax.span);
  const size = syntax.template && checkCount(c, templateOf(syntax, 1)[0], "the size of a buffer");
  const unit = c.extensions.has("f16") ? 2 : 4;
  if (typeof size === "number" && size % unit !== 0)
    throw invalidType(`the size of a buffer must be a multiple of ${unit}`, syntax.span);
  return bufferOf(size, unit);
}

/** The formats that every browser has. */
const CORE_FORMAT = /^(rgba(8|32|16(float|.int))|rg?32|bgra)/;

/** Applies a type generator, such as `vec3` or `array`, to its template list. */
export function instantiate(c: Checker, syntax: Syntax.Expression): Type {
  const { text, span } = syntax;
  if (text.startsWith("vec")) {
    return vectorOf(checkScalar(c, templateOf(syntax, 1)[0], Boolean, "a vector holds scalars"), Number(text[3]));
  }
  if (text.startsWith("mat")) {
    const scalar = checkScalar(
      c,
      templateOf(syntax, 1)[0],
      (type) => type.family === "float",
      "a matrix holds f32 or f16",
    );
    return matrixOf(scalar, Number(text[3]), Number(text[5]));
  }
  if (text === "array") {
    const [elementSyntax, count] = templateOf(syntax, 1, 2);
    const element = checkType(c, elementSyntax);
    if (!(element.traits & Trait.FixedSize))
      throw invalidType(`an array cannot hold ${element.name}`, elementSyntax.span);
    return requireWithinLimits(arrayOf(element, count && checkCount(c, count, "the length of an array")), span);
  }
  if (text === "buffer") return checkBuffer(c, syntax);
  if (text === "atomic") {
    const isInteger = (type: Type): boolean => type === i32 || type === u32;
    return atomicOf(checkScalar(c, templateOf(syntax, 1)[0], isInteger, "an atomic holds i32 or u32"));
  }
  if (text === "ptr") {
    const [space, element, access] = templateOf(syntax, 2, 3);
    const pointer = pointerTo(checkType(c, element), ...checkSpaceAndAccess(c, space, access));
    requireStorableIn(c, pointer, "pointer", span);
    return pointer;
  }
  const shape = TEXTURE_SHAPES[text];
  if (shape.class === "sampled") {
    const isTexel = (type: Type): boolean => type === f32 || type === i32 || type === u32;
    return textureOf(shape, checkScalar(c, templateOf(syntax, 1)[0], isTexel, "a texture holds f32, i32 or u32"));
  }
  const [formatSyntax, accessSyntax] = templateOf(syntax, 2);
  const format = checkEnumerant(c, formatSyntax, TEXEL_FORMATS, "a texel format");
  const access = checkEnumerant(c, accessSyntax, ACCESS_MODES, "an access mode");
  if (!CORE_FORMAT.test(format)) c.requireFeature("texture_formats_tier1", `'${format}'`, span);
  if (access !== "write") c.requireFeature("readonly_and_readwrite_storage_textures", `a '${access}' texture`, span);
  return storageTextureOf(shape, format, access);
}

/** A type that is named without a template list. */
export function namedType(c: Checker, type: Type, syntax: Syntax.Expression): Type {
  rejectTemplate(syntax);
  if (type.traits & Trait.HasF16) c.requireExtension("f16", `'${syntax.text}'`, syntax.span);
  return type;
}

export function checkType(c: Checker, syntax: Syntax.Expression): Type {
  if (syntax.kind !== "name") throw invalidType("expected a type", syntax.span);
  const entity = c.resolve(syntax);
  if (entity.kind === "type" || entity.kind === "alias") return namedType(c, entity.type as Type, syntax);
  if (entity.kind === "generator") return instantiate(c, syntax);
  throw invalidType(`'${syntax.text}' is ${describe(entity)}, not a type`, syntax.span);
}

/** Whether a `let` or a parameter can have this type. */
export const isPassable = (type: Type): boolean => isConstructible(type) || type.kind === "pointer" || isHandle(type);
