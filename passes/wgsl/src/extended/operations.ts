/** Checks one use of an added statement, expression or builtin. */
import { describeSlot, fits, type OperandSlot, type Operation, type Variant } from "@nanoshade/extend";
import { concreteType, type Expression, type Global, make, node } from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "../typecheck/checker.ts";
import { conversionHint, folded, materialize } from "../typecheck/conversions.ts";
import { wrongCount } from "../typecheck/overload-errors.ts";
import { checkValue } from "../typecheck/references.ts";

/** How many operands fit before one does not. */
function fitting({ operands }: Variant, args: readonly Expression[], converting: boolean): number {
  const misfit = args.findIndex((arg, i) => !fits(arg, operands[i], converting));
  return misfit < 0 ? args.length : misfit;
}

function remedyFor(given: Expression, slots: readonly OperandSlot[]): string {
  if (slots[0].access) return given.kind === "load" ? ": take its address with '&'" : "";
  return slots.map(({ type }) => conversionHint(given.type, type)).find(Boolean) ?? "";
}

function chooseVariant({ name, variants }: Operation, args: readonly Expression[], span: Span): Variant {
  const { length } = variants[0].operands;
  if (args.length !== length) throw wrongCount(name, [length], args.length, span);
  for (const converting of [false, true]) {
    const variant = variants.find((each) => fitting(each, args, converting) === length);
    if (variant) return variant;
  }
  const position = Math.max(...variants.map((each) => fitting(each, args, true)));
  const slots = variants
    .filter((each) => fitting(each, args, true) === position)
    .map(({ operands }) => operands[position]);
  const given = args[position];
  const wanted = [...new Set(slots.map(describeSlot))].join(" or ");
  const message = `argument '${slots[0].name}' of '${name}' must be ${wanted}, but is ${concreteType(given.type).name}`;
  throw new SourceError(
    variants.length > 1 ? "no-overload" : "type-mismatch",
    message + remedyFor(given, slots),
    given.span,
  );
}

/** `buffers` are the variables of those that it uses. */
export function checkOperation(
  c: Checker,
  operation: Operation,
  { args: written, span }: Pick<Syntax.Expression, "args" | "span">,
  buffers: readonly Global[],
): Expression {
  const given = written.map((arg) => checkValue(c, arg));
  const { builtin, operands, result } = chooseVariant(operation, given, span);
  const args = given.map((arg, i) => materialize(c, arg, operands[i].type));
  const problem = operation.problemWith(args);
  if (problem) throw new SourceError("invalid-operand", problem, span);
  if (builtin.row.stages) c.restrict(`'${operation.name}'`, builtin.row.stages, span);
  for (const global of buffers) c.fn?.resources.push({ global, span });
  const pointers = buffers.map(({ symbol }) => make.use(symbol, span));
  return folded(c, node("builtin", result, builtin, [...args, ...pointers], span));
}
