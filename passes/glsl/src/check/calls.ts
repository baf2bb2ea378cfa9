/** Calls of functions and constructors. */

import { type Expression, Has, Inexpressible, type Node, type PointerType, sameType, voidType } from "@nanoshade/ir";
import { SourceError, suggestion } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { requireWritable, write } from "./assignments.ts";
import { type BuiltinFunction, builtinFunctionTable, signaturesFor, signatureWords } from "./builtin-functions.ts";
import { hasSubgroups } from "./builtin-variables.ts";
import type { Captured, Checker, UserFunction } from "./checker.ts";
import { construct } from "./constructors.ts";
import { convertedTo } from "./conversions.ts";
import { callWithHandles, handleCount, opaqueOf, useView, viewsOf } from "./handles.ts";
import { areConstant, NOTHING, nodesOf, type Operand, operandOf } from "./operand.ts";
import { disturbs, emitAfter, pushOperand, rootSymbol, valuesOf } from "./order.ts";
import { chooseOverload, type Signature } from "./overloads.ts";
import {
  lowerTextureCall,
  TEXTURE_FUNCTION_NAMES,
  type TextureFunction,
  type TextureOverload,
  textureFunctionNamed,
  textureOverloads,
} from "./texture-functions.ts";
import { builtinType, typeNames, withSizes } from "./types.ts";

/** An argument waits with its statements until the overload is known, which says whether it is read or written. */
type Argument = Captured<Operand>;

/** Evaluates arguments in order. An input becomes a value, and `place` makes what it will of any other. */
function evaluateArguments(
  c: Checker,
  args: readonly Argument[],
  { parameters }: Signature,
  place: (operand: Operand, position: number) => Operand,
): Operand[] {
  const evaluated: Operand[] = [];
  for (const [i, { statements, result }] of args.entries()) {
    const { type, direction } = parameters[i];
    emitAfter(c, evaluated, statements);
    if (direction === "in")
      evaluated.push({ ...result, type, node: convertedTo(c, c.read(result), type), components: undefined });
    else {
      requireWritable(c, result);
      pushOperand(c, evaluated, () => place(result, i));
    }
  }
  return evaluated;
}

const pinned = (c: Checker, place: Operand): Operand => ({ ...place, node: c.pin(place.node) });

/** Gives the result of a call, after the statements that write its outputs. */
function finishCall(
  c: Checker,
  call: Expression,
  outputs: readonly (readonly [Operand, Expression])[],
  isUsed: boolean,
): Expression {
  const hasValue = call.type !== voidType;
  if (hasValue && outputs.length === 0) return call;
  const result = hasValue && isUsed ? (call.has & (Has.Read | Has.Effect) ? c.let(call, "result") : call) : NOTHING;
  if (result === NOTHING && call.has & Has.Effect) c.evaluate(call);
  for (const [place, value] of outputs) write(c, place, convertedTo(c, value, place.type));
  return result;
}

/**
 * Whether a function may work on its caller's variable in place of a copy. It reaches a local only through its parameters,
 * so nobody can tell unless another argument writes the same one.
 */
function canPassDirectly(c: Checker, args: readonly Argument[], { parameters }: Signature, position: number): boolean {
  const { node, type, components } = args[position].result;
  if (
    node.args.length > 0 ||
    components ||
    (node.type as PointerType).space !== "function" ||
    !sameType(type, parameters[position].type)
  )
    return false;
  const isRepeated = args.some(
    ({ result }, i) => i !== position && parameters[i].direction !== "in" && rootSymbol(result.node) === node.op,
  );
  const later = args.slice(position + 1).flatMap(({ statements, result }): Node[] => [...statements, result.node]);
  return !isRepeated && !disturbs(c, later, c.load(node));
}

function callUserFunction(c: Checker, fn: UserFunction, args: readonly Argument[], isUsed: boolean): Expression {
  if (!c.current.calls.has(fn)) c.current.calls.set(fn, c.span);
  const outputs: [Operand, Expression][] = [];
  const operands = evaluateArguments(c, args, fn, (given, position) => {
    if (canPassDirectly(c, args, fn, position)) return given;
    const { type, direction } = fn.parameters[position];
    const place = pinned(c, given);
    const copy = c.local(
      `${rootSymbol(place.node).name.replace(/^gl_/, "")}_copy`,
      type,
      direction === "inout" ? c.read(place) : undefined,
    );
    outputs.push([place, c.load(copy)]);
    return operandOf(copy);
  });
  const call = callWithHandles(c, operands, fn.symbol.type, (resources, values) => {
    let next = 0;
    const passed = values.flatMap((value, i) => {
      const own = resources.slice(next, next + handleCount(c, fn.parameters[i].type));
      next += own.length;
      const views = own.flatMap((resource) =>
        viewsOf(opaqueOf(resource.type)).map((view) => useView(c, resource, view)),
      );
      return value.type === voidType ? views : [value, ...views];
    });
    return c.call(fn.symbol, passed);
  });
  return finishCall(c, call, outputs, isUsed);
}

function callBuiltin(
  c: Checker,
  builtin: BuiltinFunction,
  signature: Signature,
  args: readonly Argument[],
  isUsed: boolean,
): Operand {
  const isOutput = (position: number): boolean => signature.parameters[position].direction === "out";
  const operands = evaluateArguments(c, args, signature, (place, i) => (isOutput(i) ? pinned(c, place) : place));
  const lowered = builtin.lower(c, ...nodesOf(operands.filter((_, i) => !isOutput(i))));
  const [result, ...written] = Array.isArray(lowered) ? lowered : [lowered];
  const outputs = operands.filter((_, i) => isOutput(i)).map((place, i) => [place, written[i]] as const);
  return operandOf(finishCall(c, result, outputs, isUsed), !builtin.isRuntime && areConstant(operands));
}

/** Why the shader cannot call a built-in function that some version has, if it cannot. */
function unavailability(c: Checker, builtin: BuiltinFunction): string | undefined {
  const { stages, extension, coreSince = Infinity } = builtin;
  if (signatureWords(builtin, c.version).length === 0) return `is not in ${c.dialect}`;
  if (stages && !stages.includes(c.stage)) return `is only in ${stages[0]} shaders`;
  // Each of the subgroup extensions brings the basic one with it.
  const isImplied = extension?.endsWith("subgroup_basic") && hasSubgroups(c);
  return extension && c.version < coreSince && !isImplied && !c.uses(extension, c.span)
    ? `needs '#extension ${extension} : enable'`
    : undefined;
}

export function textureUnavailability(c: Checker, { extension, level, sampler }: TextureFunction): string | undefined {
  if (extension)
    return c.stage !== "fragment" && level === "Lod"
      ? "is only in fragment shaders"
      : c.uses(extension, c.span)
        ? undefined
        : `needs '#extension ${extension} : enable'`;
  return sampler && level && c.stage !== "vertex" ? "is only in vertex shaders" : undefined;
}

/** Whether every shader of the version and the stage has a built-in function of this name. */
export function isBuiltinFunction(c: Checker, name: string): boolean {
  const builtin = builtinFunctionTable().get(name);
  return builtin ? !unavailability(c, builtin) : textureFunctionNamed(name, c.version) !== undefined;
}

function unknownFunction(c: Checker, name: string): SourceError {
  const names = [
    ...c.namesInScope("function"),
    ...typeNames(c),
    ...[...builtinFunctionTable().keys(), ...TEXTURE_FUNCTION_NAMES.split(" ")].filter((each) =>
      isBuiltinFunction(c, each),
    ),
  ];
  const modern = textureFunctionNamed(name, 100) && name.replace(/2D|Cube|EXT/g, "");
  const isDeclaredLater = c.syntax.declarations.some((each) => each.kind === "function" && each.name.text === name);
  const hint = isDeclaredLater
    ? " yet: declare it before this call"
    : modern
      ? ` in ${c.dialect}: write '${modern}'`
      : textureFunctionNamed(name, 460)
        ? ` in ${c.dialect}`
        : suggestion(name, names);
  return new SourceError("unknown-name", `there is no function '${name}'${hint}`, c.span);
}

function callFunction(
  c: Checker,
  name: string,
  declared: readonly UserFunction[],
  args: readonly Argument[],
  isUsed: boolean,
): Operand {
  const operands = args.map(({ result }) => result);
  const builtin = builtinFunctionTable().get(name);
  const texture = builtin ? undefined : textureFunctionNamed(name, c.version);
  const lack = builtin ? unavailability(c, builtin) : texture && textureUnavailability(c, texture);
  if (declared.length === 0 && lack) throw new SourceError("unknown-name", `'${name}' ${lack}`, c.span);
  if (declared.length === 0 && !builtin && !texture) throw unknownFunction(c, name);
  const provided = lack
    ? []
    : builtin
      ? signaturesFor(builtin, c.version, operands)
      : texture
        ? textureOverloads(c, texture, operands)
        : [];
  const chosen = chooseOverload<Signature>(c, name, [...declared, ...provided], operands);
  if ("symbol" in chosen) return operandOf(callUserFunction(c, chosen as UserFunction, args, isUsed));
  if (builtin) return callBuiltin(c, builtin, chosen, args, isUsed);
  const values = evaluateArguments(c, args, chosen, (place) => place);
  return operandOf(
    finishCall(c, lowerTextureCall(c, name, texture as TextureFunction, chosen as TextureOverload, values), [], isUsed),
  );
}

export function checkCall(c: Checker, { text, args, sizes, span }: Syntax.Expression, isUsed: boolean): Operand {
  const entry = c.lookUp(text);
  if (entry && entry.kind !== "function" && entry.kind !== "structure")
    throw new SourceError("not-a-function", `'${text}' is a ${entry.kind} here, not a function`, span);
  const base = entry ? (entry.kind === "structure" ? entry.type : undefined) : builtinType(c, text, span);
  if (base) {
    const type = withSizes(c, base, sizes, span);
    const values = valuesOf(c, args);
    c.span = span;
    return construct(c, type, values);
  }
  if (sizes.length > 0) throw new SourceError("invalid-type", `'${text}' is not a type`, span);
  if (text === "debugPrintfEXT" && !entry) throw new Inexpressible({}, "the function 'debugPrintfEXT'", span);
  const captured = args.map((arg) => c.capture(() => c.expression(arg)));
  c.span = span;
  return callFunction(c, text, entry?.kind === "function" ? entry.overloads : [], captured, isUsed);
}
