import {
  Behavior,
  brokenGrid,
  brokenSize,
  concreteType,
  type EntryPoint,
  type Expression,
  functionOf,
  isConstructible,
  LIMITS,
  make,
  type Parameter,
  STAGES,
  Sym,
  type TreeFunction,
  voidType,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import {
  type AttributeName,
  type Attributes,
  attributeNamed,
  invalidAttribute,
  readFilters,
  requireAllowed,
} from "./attributes.ts";
import type { Checker, FunctionInfo } from "./checker.ts";
import { coerce, commonType, requireInteger, requireOverrideExpression } from "./conversions.ts";
import { bindSymbol } from "./declarations.ts";
import { IO_ATTRIBUTES, readStageIo } from "./io-attributes.ts";
import { checkValue } from "./references.ts";
import { checkStageInterface } from "./stage-interface.ts";
import { BodyChecker } from "./statements.ts";
import { requireShortArrays } from "./type-limits.ts";
import { checkType, invalidType, isPassable } from "./types.ts";

const FUNCTION_ATTRIBUTES: readonly AttributeName[] = [
  ...STAGES,
  "workgroup_size",
  "subgroup_size",
  "must_use",
  "diagnostic",
];

function checkSizes(c: Checker, { text, args }: Syntax.Attribute): Expression[] {
  const what = `'@${text}'`;
  const given = args.map((arg) => requireOverrideExpression(checkValue(c, arg), what));
  const type = concreteType(commonType(given, `the arguments of ${what}`));
  return given.map((value) => {
    const size = requireInteger(c, coerce(c, value, type, what), what);
    const problem = size.kind === "constant" && brokenSize(text, size.op.value as number);
    if (problem) throw invalidAttribute(problem, size.span);
    return size;
  });
}

function checkEntryPoint(c: Checker, attributes: Attributes, { span }: Syntax.Name): EntryPoint | undefined {
  if (attributes.length === 0) return undefined;
  const { 0: stage, 1: another } = STAGES.filter((name) => attributeNamed(attributes, name));
  if (another) throw invalidAttribute(`a function cannot be both '@${stage}' and '@${another}'`, span);
  const workgroupSize = attributeNamed(attributes, "workgroup_size");
  const subgroupSize = attributeNamed(attributes, "subgroup_size");
  if (stage !== "compute") {
    const stray = workgroupSize ?? subgroupSize;
    if (stray) throw invalidAttribute(`'@${stray.text}' needs '@compute'`, stray.span);
    return stage && { stage, workgroupSize: undefined, subgroupSize: undefined, interface: undefined };
  }
  if (!workgroupSize) throw invalidAttribute("a compute shader needs '@workgroup_size'", span);
  if (subgroupSize) c.requireExtension("subgroup_size_control", "'@subgroup_size'", subgroupSize.span);
  const sizes = checkSizes(c, workgroupSize);
  const problem = brokenGrid(sizes);
  if (problem) throw new SourceError("limit", problem, workgroupSize.span);
  return {
    stage,
    workgroupSize: sizes,
    subgroupSize: subgroupSize && checkSizes(c, subgroupSize)[0],
    interface: undefined,
  };
}

/** Checks all of a function but its body, which is enough to check calls to it. */
export function checkSignature(c: Checker, syntax: Syntax.Fn): FunctionInfo {
  const { text: name, span } = syntax.name;
  const { attributes } = syntax;
  requireAllowed(attributes, FUNCTION_ATTRIBUTES, "a function");
  const entryPoint = checkEntryPoint(c, attributes, syntax.name);
  const allowed = entryPoint ? IO_ATTRIBUTES : [];
  const suffix = entryPoint ? "" : " of a function that is not an entry point";
  if (syntax.parameters.length > LIMITS.parameters) {
    throw new SourceError("limit", `a function can have at most ${LIMITS.parameters} parameters`, span);
  }
  const parameters = syntax.parameters.map((parameter): Parameter => {
    const type = requireShortArrays(checkType(c, parameter.type), parameter.type.span);
    if (!isPassable(type)) {
      throw invalidType(`a parameter cannot be ${type.name}`, parameter.type.span);
    }
    requireAllowed(parameter.attributes, allowed, `a parameter${suffix}`);
    const io = readStageIo(c, parameter.attributes, type);
    return { symbol: new Sym("parameter", parameter.name.text, type, parameter.name.span), io };
  });
  const type = syntax.returnType
    ? requireShortArrays(checkType(c, syntax.returnType), syntax.returnType.span)
    : voidType;
  if (syntax.returnType && !isConstructible(type))
    throw invalidType(`a function cannot return ${type.name}`, syntax.returnType.span);
  requireAllowed(syntax.returnAttributes, allowed, `the result${suffix}`);
  const resultIo = readStageIo(c, syntax.returnAttributes, type);
  const mustUse = attributeNamed(attributes, "must_use") !== undefined;
  if (mustUse && type === voidType) throw invalidAttribute("'@must_use' needs a function that returns a value", span);

  const header = {
    symbol: new Sym("function", name, type, span),
    name,
    parameters,
    resultIo,
    entryPoint,
    locals: make.NO_ARGS,
  };
  if (entryPoint) checkStageInterface(header, entryPoint.stage);
  return { header, syntax, mustUse, calls: [], resources: [], restrictions: [] };
}

export function checkBody(
  c: Checker,
  fn: FunctionInfo,
  checker = new BodyChecker(c, fn.header.symbol.type),
): TreeFunction {
  const { syntax, header } = fn;
  const { symbol, name, parameters } = header;
  const { failures } = c;
  c.fn = fn;
  c.enterScope();
  for (let i = 0; i < parameters.length; i++) bindSymbol(c.declare(syntax.parameters[i].name), parameters[i].symbol);
  const body = checker.body(syntax.body, readFilters(c, syntax.attributes));
  c.leaveScopes(0);
  if (symbol.type !== voidType && checker.behavior & Behavior.Next && c.failures === failures) {
    throw new SourceError("control-flow", `'${name}' can reach its end without returning a value`, symbol.span);
  }
  return functionOf(header, body);
}
