/** The variables and constants of a function, and what they have in common with those outside. */

import {
  type Const,
  type Constant,
  type Expression,
  Inexpressible,
  make,
  node,
  pointerTo,
  type Statement,
  Sym,
  storedType,
  type Type,
  voidType,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { typeName } from "../interface.ts";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { deliver, isChoice } from "./conditionals.ts";
import { initializerValue, sizedLike } from "./constructors.ts";
import { coerce, requireWhole } from "./conversions.ts";
import { handleCount } from "./handles.ts";
import { type Operand, operandOf } from "./operand.ts";
import { readQualifiers } from "./qualifiers.ts";
import { isUnsized, precisionOf, requireComplete, resolveType, withSizes } from "./types.ts";

/** One name of a declaration, with its initializer checked. */
export interface Declared {
  readonly name: Syntax.Name;
  readonly type: Type;
  readonly value: Operand | undefined;
  /** What must run before `value` is evaluated. */
  readonly statements: readonly Statement[];
}

export function checkDeclarator(
  c: Checker,
  base: Type,
  { name, sizes, initializer }: Syntax.Declarator,
  isConst: boolean,
): Declared {
  const written = withSizes(c, base, sizes, name.span);
  if (!initializer && isConst)
    throw new SourceError("declaration", `the constant '${name.text}' needs a value`, name.span);
  if (!initializer && !c.isEs && isUnsized(written))
    throw new Inexpressible({}, "an array whose size is left to its uses or to the host", name.span);
  const { statements, result } = c.capture(() => initializer && initializerValue(c, initializer, written));
  const type = result ? sizedLike(written, result.type) : written;
  c.span = name.span;
  if (!result || !isUnsized(type)) requireComplete(type, name);
  if (!result) return { name, type, value: undefined, statements };
  const value = { ...result, type, node: coerce(c, result, type, `the value of '${name.text}'`) };
  requireWhole(c, value, "initialized");
  if (isConst && !value.isConstant && (c.isEs || c.isAtGlobalScope))
    throw new SourceError(
      "not-constant",
      `the value of the constant '${name.text}' must be a constant expression`,
      value.span,
    );
  return { name, type, value, statements };
}

export function requireNoHandles(c: Checker, { name, type }: Declared): void {
  if (handleCount(c, type) > 0)
    throw new SourceError("invalid-type", `only a uniform or a parameter can be ${typeName(type)}`, name.span);
}

export function defineConstant(c: Checker, name: Syntax.Name, node: Expression, isConstant = true): void {
  c.defineVariable(name, {
    ...operandOf(node, isConstant, storedType(node.type)),
    readOnly: `'${name.text}' is a constant`,
  });
}

/** Declares a name for a value that is known, and gives the literal that has that name. */
export function nameConstant(c: Checker, name: Syntax.Name, { type, op }: Constant): Const["op"] {
  const literal = { value: op.value, name: new Sym("const", name.text, type, name.span) };
  defineConstant(c, name, node("constant", type, literal, make.NO_ARGS, name.span));
  return literal;
}

function declareLocal(c: Checker, declared: Declared, isConst: boolean): Sym {
  const { name, type, value, statements } = declared;
  const { text, span } = name;
  const isHoisted = c.laterUses.sharedByClauses.has(name);
  const place = (statement: Statement): void => void (isHoisted ? c.hoisted.push(statement) : c.emit(statement));
  if (isConst && value?.isConstant && value.node.kind === "constant") {
    const literal = nameConstant(c, name, value.node);
    place(make.statement("const", literal, make.NO_ARGS, span));
    return literal.name;
  }
  const isStoredLater = !value || isHoisted || isChoice(c, statements, value.node);
  const isLet = !isStoredLater && !c.laterUses.assigned.has(name);
  const symbol = isLet ? new Sym("let", text, type, span) : new Sym("var", text, pointerTo(type, "function"), span);
  if (isStoredLater) {
    place(make.statement("var", symbol, make.NO_ARGS, span));
    if (value) deliver(c, statements, value.node, (each) => c.store(c.use(symbol), each));
  } else {
    c.emitAll(statements);
    c.emit(make.statement(isLet ? "let" : "var", symbol, [value.node], span));
  }
  if (isConst && value?.isConstant) c.definitions.set(symbol, value.node);
  if (isConst) defineConstant(c, name, c.use(symbol), value?.isConstant);
  else c.defineVariable(name, operandOf(c.use(symbol), false, type));
  return symbol;
}

export function checkLocalDeclaration(c: Checker, declaration: Syntax.Declaration): void {
  const { storage, precision, words } = readQualifiers(c, declaration, "a local variable", "const precise");
  const base = resolveType(c, declaration.type);
  precisionOf(c, base, precision, declaration.type.span);
  if (declaration.declarators.length === 0 && base !== voidType) requireComplete(base, declaration.type);
  for (const declarator of declaration.declarators) {
    const declared = checkDeclarator(c, base, declarator, storage === "const");
    requireNoHandles(c, declared);
    const symbol = declareLocal(c, declared, storage === "const");
    if (words.has("precise")) c.precise.add(symbol);
  }
}
