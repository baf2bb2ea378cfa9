/** Spells expressions, with only the parentheses that WGSL's grammar needs. */

import type { AddedOperation, BuiltinCall, Constant, Expression, Logical, Qualifiers } from "@nanoshade/ir";
import { binaryOperators, concreteType, Has, isBuffer, sameType, storedType } from "@nanoshade/ir";
import { operatorOf, parenthesized } from "@nanoshade/text";
import { Level, loosestOnLeft, loosestOnRight, precedenceOf } from "./precedence.ts";
import type { Printer } from "./printer.ts";
import { isSpellable, memberName, typeText } from "./types.ts";
import { constructorText, firstOf, type Place, valueText } from "./values.ts";

/** Each is made once, since joining strings is much of the cost of printing. */
const COMPONENTS = [".x", ".y", ".z", ".w"];
const SPACED: ReadonlyMap<string, string> = new Map(
  [...binaryOperators.keys(), "&&", "||"].map((operator) => [operator, ` ${operator} `]),
);

/** Whether WGSL sees a pointer here, and not a reference. */
const isPointerValue = ({ kind }: Expression): boolean => kind === "value" || kind === "view";

const isPartOfLoad = (node: Expression): boolean =>
  node.kind === "member" || node.kind === "index" || node.kind === "swizzle"
    ? isPartOfLoad(node.args[0])
    : node.kind === "load";

function levelOf(node: Expression): number {
  const operator = operatorOf(node);
  if (operator) return precedenceOf(operator).own;
  const isUnary =
    node.kind === "builtin" ? node.op.form === "unary" : node.kind === "load" && isPointerValue(node.args[0]);
  return isUnary ? Level.Unary : Level.Primary;
}

/** Whether the text ends in a `<` comparison, which a later `>` in the same list would make a template of. */
function opensTemplate(node: Expression): boolean {
  return node.kind === "logical" ? opensTemplate(node.args[1]) : operatorOf(node) === "<";
}

function placeAmong(parent: Expression, operand: Expression): Place {
  if (operand.kind !== "constant" || !(parent.has & (Has.Runtime | Has.Override))) return "keeps-abstract";
  // A count of bits or the id of an invocation says nothing about the type of the value beside it.
  const hasCount =
    parent.kind === "builtin" &&
    (parent.op.row.guard === "shift" || parent.op.row.guard === "bit-range" || parent.op.row.collective === "subgroup");
  if (hasCount) return parent.op.form === "binary" && operand === parent.args[1] ? "fixes-type" : "makes-concrete";
  return parent.args.some(({ kind, type }) => kind !== "constant" && type.bit === operand.type.bit)
    ? "fixes-type"
    : "makes-concrete";
}

export function expressionText(p: Printer, node: Expression, place: Place = "fixes-type"): string {
  if (node.type.kind === "pointer" && !isPointerValue(node) && node.kind !== "bitcast")
    return `&${referenceText(p, node)}`;
  switch (node.kind) {
    case "constant":
      return constantText(p, node, place);
    case "value":
    case "variable":
      return p.names.of(node.op);
    case "load":
      return referenceText(p, node.args[0]);
    case "member":
    case "index":
    case "swizzle": {
      const { 0: base, 1: index } = node.args;
      const text = operandText(p, base, Level.Primary, "keeps-abstract");
      // `v[f()]` reads `v` after the call, so a value that was read before it is written as a copy.
      const isReadFirst = index && index.has & Has.Effect && isPartOfLoad(base);
      return (isReadFirst ? firstOf(p, text) : text) + accessorText(p, node);
    }
    case "construct":
      return `${constructorText(p, node.type)}(${argumentsText(p, node, isSpellable(node.type))})`;
    case "convert":
      return `${typeText(p, node.type)}(${expressionText(p, node.args[0], "keeps-abstract")})`;
    case "bitcast":
      return `${p.names.predeclared("bitcast")}<${typeText(p, node.type)}>(${argumentsText(p, node, false)})`;
    case "view": {
      if (node.args.length === 1) return expressionText(p, node.args[0]);
      const name = p.names.predeclared(node.args.length === 2 ? "bufferView" : "bufferArrayView");
      return `${name}<${typeText(p, storedType(node.type))}>(${argumentsText(p, node, false)})`;
    }
    case "call":
      return `${p.names.of(node.op)}(${argumentsText(p, node, true)})`;
    case "logical":
      return binaryText(p, node, node.op);
    case "builtin":
      return node.op.qualifiers ? qualifiedText(p, node, node.op.qualifiers) : builtinText(p, node);
  }
}

/** The memory that a pointer points to, as the target of an assignment is written. */
export function referenceText(p: Printer, pointer: Expression): string {
  if (pointer.kind === "variable") return p.names.of(pointer.op);
  if (pointer.kind !== "member" && pointer.kind !== "index") return `*${expressionText(p, pointer)}`;
  const base = referenceText(p, pointer.args[0]);
  return (isPointerValue(pointer.args[0]) ? `(${base})` : base) + accessorText(p, pointer);
}

/** The right side of `target op= right`. */
export function rightOperandText(p: Printer, operation: BuiltinCall): string {
  return expressionText(p, operation.args[1], placeAmong(operation, operation.args[1]));
}

function accessorText(p: Printer, node: Expression & { kind: "member" | "index" | "swizzle" }): string {
  if (node.kind === "index") return `[${expressionText(p, node.args[1])}]`;
  if (node.kind === "swizzle")
    return node.op.reduce((text, component, i) => (i > 0 ? text + "xyzw"[component] : COMPONENTS[component]), "");
  const base = storedType(node.args[0].type);
  return base.kind === "struct" ? `.${memberName(p, base, node.op)}` : COMPONENTS[node.op];
}

function constantText(p: Printer, { op: { value, name }, type }: Constant, place: Place): string {
  if (!name || !p.names.isInScope(name)) return valueText(p, value, type, place);
  const typeThere = place === "fixes-type" ? type : place === "makes-concrete" ? concreteType(name.type) : name.type;
  if (sameType(typeThere, type)) return p.names.of(name);
  if (type.bit !== 0) return `${typeText(p, type)}(${p.names.of(name)})`;
  // An array has no conversion of its own, but indexing one at run time makes it concrete.
  return sameType(concreteType(name.type), type) ? p.names.of(name) : valueText(p, value, type, "keeps-abstract");
}

function operandText(p: Printer, node: Expression, loosest: number, place: Place): string {
  return parenthesized(expressionText(p, node, place), levelOf(node), loosest);
}

function argumentsText(p: Printer, parent: Expression, typesAreFixed: boolean): string {
  return listText(p, parent.args, (arg) => (typesAreFixed ? "fixes-type" : placeAmong(parent, arg)));
}

function listText(p: Printer, args: readonly Expression[], placeOf: (arg: Expression) => Place): string {
  let text = "";
  for (let i = args.length - 1; i >= 0; i--) {
    const arg = expressionText(p, args[i], placeOf(args[i]));
    const safe = opensTemplate(args[i]) && text.includes(">") ? `(${arg})` : arg;
    text = i === args.length - 1 ? safe : p.room.fit(`${safe}, ${text}`);
  }
  return text;
}

/** WGSL has no way to say these, so this is only ever seen between passes. */
function qualifiedText(p: Printer, node: BuiltinCall, { floatControls, ordering }: Qualifiers): string {
  const fields = Object.entries({ ...floatControls, ...ordering }).filter(([, value]) => value !== undefined);
  const words = fields.map(([name, value]) => (value === true ? name : `${name}: ${value}`));
  return `(/* ${words.join(", ") || "as written"} */ ${builtinText(p, node)})`;
}

function builtinText(p: Printer, node: BuiltinCall): string {
  const { name, form, row } = node.op;
  if (form === "binary") return binaryText(p, node, name);
  if (form === "unary") {
    const operand = operandText(p, node.args[0], Level.Unary, "keeps-abstract");
    return name === "-" && operand.startsWith("-") ? `-(${operand})` : name + operand;
  }
  if (row.added) return addedText(p, node, row.added);
  if (row.extension) p.extensions.add(row.extension);
  const spelling = name === "arrayLength" && isBuffer(storedType(node.args[0].type)) ? "bufferLength" : name;
  return `${p.names.predeclared(spelling)}(${argumentsText(p, node, false)})`;
}

/** Its overload is chosen by the types that its operands have by themselves. */
function addedText(p: Printer, { op, args }: BuiltinCall, { arity, isKeyword }: AddedOperation): string {
  const list = listText(p, args.slice(0, arity), () => "makes-concrete");
  return p.names.predeclared(op.name) + (isKeyword ? list && ` ${list}` : `(${list})`);
}

function binaryText(p: Printer, node: BuiltinCall | Logical, operator: string): string {
  const { 0: left, 1: right } = node.args;
  const leftText = operandText(p, left, loosestOnLeft(operator, operatorOf(left)), placeAmong(node, left));
  const rightText = operandText(p, right, loosestOnRight(operator, operatorOf(right)), placeAmong(node, right));
  return p.room.fit(leftText + SPACED.get(operator) + rightText);
}
