import {
  type ArrayType,
  bufferOf,
  builtinNamed,
  bytesNeeded,
  type Expression,
  isBuffer,
  node,
  PointerRoots,
  type PointerType,
  pointerTo,
  type Sym,
  sameType,
  Trait,
  type TreeFunction,
  type Type,
  walk,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { requireLayoutFor } from "./address-spaces.ts";
import { applyBuiltin } from "./apply-builtin.ts";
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

/** Checks each buffer that is passed to a function against the views that are taken of it there. Callees come first. */
export function checkPassedBuffers(functions: readonly TreeFunction[]): void {
  if (!functions.some(({ parameters }) => parameters.some(({ symbol }) => bufferBehind(symbol.type)))) return;
  const parametersOf = new Map(functions.map(({ symbol, parameters }) => [symbol, parameters]));
  const needed = new Map<Sym, number>();
  for (const { body } of functions) {
    const roots = new PointerRoots(body);
    const require = (pointer: Expression, bytes: number): void => {
      const root = roots.of(pointer);
      const buffer = bufferBehind(root.type) as ArrayType;
      if (buffer.count > 0 && bytes > buffer.count) {
        throw new SourceError(
          "invalid-constant",
          `a view of this needs ${bytes} bytes, which is more than ${buffer.name} has`,
          pointer.span,
        );
      }
      needed.set(root, Math.max(needed.get(root) ?? 0, bytes));
    };
    walk(body, (each) => {
      if (each.kind === "view" && each.args.length > 1) require(each.args[0], bytesNeeded(each));
      if (each.kind !== "call") return;
      parametersOf.get(each.op)?.forEach(({ symbol }, i) => {
        if (bufferBehind(symbol.type)) require(each.args[i], needed.get(symbol) ?? 0);
      });
    });
  }
}
