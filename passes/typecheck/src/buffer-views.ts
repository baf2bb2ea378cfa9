import {
  type ArrayType,
  bufferOf,
  builtinNamed,
  type Expression,
  isBuffer,
  node,
  type PointerType,
  pointerTo,
  type Syntax,
  sameType,
  Trait,
  type Type,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { requireLayoutFor } from "./address-spaces.ts";
import { applyBuiltin } from "./calls.ts";
import type { Checker } from "./checker.ts";
import { folded, requireInteger } from "./conversions.ts";
import { wrongCount } from "./overload-errors.ts";
import { checkType, invalidType, rejectTemplate } from "./types.ts";

const bufferBehind = (type: Type): ArrayType | undefined =>
  type.kind === "pointer" && isBuffer(type.element) ? type.element : undefined;

/** A pointer to a buffer can be passed as one to a smaller buffer, or to one of any size. */
export function narrowBuffer(argument: Expression, parameter: Type): Expression {
  const [given, wanted] = [bufferBehind(argument.type), bufferBehind(parameter)];
  if (!given || !wanted || sameType(given, wanted) || wanted.sizedBy || wanted.count > given.count) return argument;
  const { space, access } = argument.type as PointerType;
  return node("view", pointerTo(wanted, space, access), undefined, [argument], argument.span);
}

/** `bufferView`, `bufferArrayView` and `bufferLength`. */
export function checkBufferCall(c: Checker, syntax: Syntax.Expression, args: readonly Expression[]): Expression {
  const { text, template, span } = syntax;
  c.requireFeature("buffer_view", `'${text}'`, span);
  const count = text === "bufferLength" ? 1 : text === "bufferView" ? 2 : 3;
  if (args.length !== count) throw wrongCount(text, [count], args.length, span);
  const [buffer, ...numbers] = args;
  if (!bufferBehind(buffer.type)) {
    throw new SourceError("no-overload", `'${text}' needs a pointer to a buffer, not ${buffer.type.name}`, buffer.span);
  }
  const { space, access } = buffer.type as PointerType;
  if (text === "bufferLength") {
    rejectTemplate(syntax);
    const bytes = node("view", pointerTo(bufferOf(undefined, 4), space, access), undefined, [buffer], span);
    return applyBuiltin(c, builtinNamed("arrayLength"), [bytes], span);
  }

  if (template?.length !== 1) throw invalidType(`'${text}' takes one template argument, the type to view`, span);
  const type = checkType(c, template[0]);
  if (!(type.traits & Trait.HostShareable) || type.traits & Trait.HasAtomic || isBuffer(type)) {
    throw invalidType(`a buffer cannot be viewed as ${type.name}`, template[0].span);
  }
  if (count === 3 && !(type.traits & Trait.HasRuntimeArray)) {
    throw invalidType(`'${text}' needs a type that ends in a runtime-sized array`, template[0].span);
  }
  requireLayoutFor(c, type, space, span);
  const [offset, size] = numbers.map((number, i) => requireInteger(c, number, i === 0 ? "the offset" : "the size"));
  return folded(
    c,
    node("view", pointerTo(type, space, access), undefined, size ? [buffer, offset, size] : [buffer, offset], span),
  );
}
