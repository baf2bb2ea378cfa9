/** `var`, `let`, `const` and `override`, at module scope and in functions. */
import {
  type Constant,
  type Expression,
  type Global,
  globalOf,
  isHandle,
  MAX_OVERRIDE_ID,
  make,
  type Override,
  type PointerType,
  pointerTo,
  type Statement,
  Sym,
  type Type,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { requireStorableIn } from "./address-spaces.ts";
import { attributeNamed, integerAttribute, invalidAttribute, requireAllowed } from "./attributes.ts";
import type { Checker, Declared } from "./checker.ts";
import { coerce, concretize, requireConstant, requireOverrideExpression } from "./conversions.ts";
import { checkValue } from "./references.ts";
import { requireShortArrays } from "./type-limits.ts";
import { checkSpaceAndAccess, checkType, invalidType, isPassable } from "./types.ts";

interface Typed {
  readonly type: Type;
  readonly initializer: Expression | undefined;
}

function checkTyped(c: Checker, syntax: Syntax.Declaration): Typed {
  const declared = syntax.type && checkType(c, syntax.type);
  if (!syntax.initializer) {
    if (!declared) throw invalidType(`'${syntax.name.text}' needs a type or an initializer`, syntax.name.span);
    return { type: declared, initializer: undefined };
  }
  const value = checkValue(c, syntax.initializer);
  if (declared) return { type: declared, initializer: coerce(c, value, declared, "the initializer") };
  const initializer = syntax.kind === "const" ? value : concretize(c, value);
  return { type: initializer.type, initializer };
}

export function bindSymbol(declared: Declared, symbol: Sym): Sym {
  declared.kind = "symbol";
  declared.symbol = symbol;
  return symbol;
}

const symbolFor = (kind: Sym["kind"], { name }: Syntax.Declaration, type: Type): Sym =>
  new Sym(kind, name.text, type, name.span);

/** Gives the value of a `const`, under the name of a new symbol. */
export function checkConst(c: Checker, syntax: Syntax.Declaration): Constant["op"] & { readonly name: Sym } {
  const { type, initializer } = checkTyped(c, syntax);
  const { op } = requireConstant(initializer as Expression, `the initializer of '${syntax.name.text}'`);
  return { value: op.value, name: symbolFor("const", syntax, type) };
}

function variableType(c: Checker, { template, name, span }: Syntax.Declaration, type: Type): PointerType {
  if (template && template.length > 2)
    throw invalidType("'var' takes an address space and an access mode at most", span);
  if (!template && !c.fn && !isHandle(type)) {
    throw new SourceError("address-space", `'${name.text}' needs an address space, such as 'var<private>'`, span);
  }
  const pointer = template
    ? pointerTo(type, ...checkSpaceAndAccess(c, template[0], template[1]))
    : pointerTo(type, c.fn ? "function" : "handle");
  if ((pointer.space === "function") !== (c.fn !== undefined)) {
    const place = c.fn ? "at module scope" : "in a function";
    throw new SourceError("address-space", `a variable in the ${pointer.space} space must be declared ${place}`, span);
  }
  requireStorableIn(c, pointer, "variable", span);
  if (pointer.space !== "storage") requireShortArrays(type, span);
  return pointer;
}

/** A declaration in a function. Its name is not in scope until it has been checked. */
export function checkLocal(c: Checker, syntax: Syntax.Declaration): Statement {
  const { span } = syntax;
  if (syntax.kind === "const") {
    const literal = checkConst(c, syntax);
    const declared = c.declare(syntax.name);
    bindSymbol(declared, literal.name);
    declared.literal = literal;
    return make.statement("const", literal, make.NO_ARGS, span);
  }
  const { type, initializer } = checkTyped(c, syntax);
  if (syntax.kind === "var") {
    const symbol = symbolFor("var", syntax, variableType(c, syntax, type));
    return make.statement(
      "var",
      bindSymbol(c.declare(syntax.name), symbol),
      initializer ? [initializer] : make.NO_ARGS,
      span,
    );
  }
  if (!isPassable(type)) throw invalidType(`a 'let' cannot be ${type.name}`, span);
  if (isHandle(type)) c.requireFeature("texture_and_sampler_let", "a 'let' of a texture or sampler", span);
  return make.statement(
    "let",
    bindSymbol(c.declare(syntax.name), symbolFor("let", syntax, type)),
    [initializer as Expression],
    span,
  );
}

export function checkOverride(c: Checker, syntax: Syntax.Declaration): Override {
  requireAllowed(syntax.attributes, ["id"], "an override");
  const id = integerAttribute(c, syntax.attributes[0], 0, MAX_OVERRIDE_ID);
  const { type, initializer } = checkTyped(c, syntax);
  if (type.kind !== "scalar") throw invalidType(`an override must be a scalar, not ${type.name}`, syntax.span);
  return {
    symbol: symbolFor("override", syntax, type),
    name: syntax.name.text,
    id,
    initializer: initializer && requireOverrideExpression(initializer, "the initializer of an override"),
  };
}

export function checkGlobal(c: Checker, syntax: Syntax.Declaration): Global {
  const { text: name, span } = syntax.name;
  const { type, initializer } = checkTyped(c, syntax);
  const pointer = variableType(c, syntax, type);
  const { space } = pointer;
  if (initializer && space !== "private") {
    throw new SourceError(
      "address-space",
      `a variable in the ${space} space cannot have an initializer`,
      initializer.span,
    );
  }
  const early = initializer && requireOverrideExpression(initializer, "the initializer of a module-scope variable");
  const isResource = space === "uniform" || space === "storage" || space === "handle";
  const { attributes } = syntax;
  requireAllowed(attributes, isResource ? ["group", "binding"] : [], `a variable in the ${space} space`);
  if (isResource && attributes.length < 2) throw invalidAttribute(`'${name}' needs both '@group' and '@binding'`, span);
  const group = integerAttribute(c, attributeNamed(attributes, "group"));
  const binding = integerAttribute(c, attributeNamed(attributes, "binding"));
  return globalOf(symbolFor("global", syntax, pointer), { group, binding, initializer: early });
}
