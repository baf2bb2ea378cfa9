import type { BuiltinCall, Constant, Expression, Logical, Qualifiers } from "@nanoshade/ir";
import { binaryOperators, concreteType, Has, isBuffer, type StructType, sameType, storedType } from "@nanoshade/ir";
import { legalMemberNames } from "./names.ts";
import { isSpellable } from "./types.ts";
import { ValuePrinter } from "./values.ts";

/** How tightly an expression binds, tightest first. */
const Level = { Primary: 0, Unary: 1, Product: 2, Sum: 3, Shift: 4, Comparison: 5, Bitwise: 6, Logical: 7 } as const;

/** An operator's own level, and the loosest that may stand bare on its left and on its right. */
interface Binding {
  readonly own: number;
  readonly left: number;
  readonly right: number;
}

const PRODUCT: Binding = { own: Level.Product, left: Level.Product, right: Level.Unary };
const SUM: Binding = { own: Level.Sum, left: Level.Sum, right: Level.Product };
const SHIFT: Binding = { own: Level.Shift, left: Level.Unary, right: Level.Unary };
const COMPARISON: Binding = { own: Level.Comparison, left: Level.Shift, right: Level.Shift };
const BITWISE: Binding = { own: Level.Bitwise, left: Level.Unary, right: Level.Unary };
const LOGICAL: Binding = { own: Level.Logical, left: Level.Comparison, right: Level.Comparison };

function bindingOf(operator: string): Binding {
  if (operator === "*" || operator === "/" || operator === "%") return PRODUCT;
  if (operator === "+" || operator === "-") return SUM;
  if (operator === "<<" || operator === ">>") return SHIFT;
  if (operator === "&" || operator === "|" || operator === "^") return BITWISE;
  return operator === "&&" || operator === "||" ? LOGICAL : COMPARISON;
}

/** Each is made once, since joining strings is much of the cost of printing. */
const COMPONENTS = [".x", ".y", ".z", ".w"];
const SPACED: ReadonlyMap<string, string> = new Map(
  [...binaryOperators.keys(), "&&", "||"].map((operator) => [operator, ` ${operator} `]),
);

function operatorOf(node: Expression): string | undefined {
  return node.kind === "logical"
    ? node.op
    : node.kind === "builtin" && node.op.form === "binary"
      ? node.op.name
      : undefined;
}

/** Whether WGSL sees a pointer here, and not a reference. */
const isPointerValue = ({ kind }: Expression): boolean => kind === "value" || kind === "view";

const isPartOfLoad = (node: Expression): boolean =>
  node.kind === "member" || node.kind === "index" || node.kind === "swizzle"
    ? isPartOfLoad(node.args[0])
    : node.kind === "load";

function levelOf(node: Expression): number {
  const operator = operatorOf(node);
  if (operator) return bindingOf(operator).own;
  const isUnary =
    node.kind === "builtin" ? node.op.form === "unary" : node.kind === "load" && isPointerValue(node.args[0]);
  return isUnary ? Level.Unary : Level.Primary;
}

/** Whether the text ends in a `<` comparison, which a later `>` in the same list would make a template of. */
function opensTemplate(node: Expression): boolean {
  return node.kind === "logical" ? opensTemplate(node.args[1]) : operatorOf(node) === "<";
}

/** What the place of a constant does to an abstract value that is written there. */
export type Place = "keeps-abstract" | "makes-concrete" | "fixes-type";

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

/** Spells expressions, with only the parentheses that WGSL's grammar needs. */
export class ExpressionPrinter extends ValuePrinter {
  private readonly membersByStruct = new Map<StructType, readonly string[]>();

  expression(node: Expression, place: Place = "fixes-type"): string {
    if (node.type.kind === "pointer" && !isPointerValue(node) && node.kind !== "bitcast")
      return `&${this.reference(node)}`;
    switch (node.kind) {
      case "constant":
        return this.constant(node, place);
      case "value":
      case "variable":
        return this.names.of(node.op);
      case "load":
        return this.reference(node.args[0]);
      case "member":
      case "index":
      case "swizzle": {
        const { 0: base, 1: index } = node.args;
        const text = this.operand(base, Level.Primary, "keeps-abstract");
        // `v[f()]` reads `v` after the call, so a value that was read before it is written as a copy.
        const isReadFirst = index && index.has & Has.Effect && isPartOfLoad(base);
        return (isReadFirst ? this.firstOf(text) : text) + this.accessor(node);
      }
      case "construct":
        return `${this.constructorOf(node.type)}(${this.list(node, isSpellable(node.type))})`;
      case "convert":
        return `${this.type(node.type)}(${this.expression(node.args[0], "keeps-abstract")})`;
      case "bitcast":
        return `${this.names.predeclared("bitcast")}<${this.type(node.type)}>(${this.list(node, false)})`;
      case "view": {
        if (node.args.length === 1) return this.expression(node.args[0]);
        const name = this.names.predeclared(node.args.length === 2 ? "bufferView" : "bufferArrayView");
        return `${name}<${this.type(storedType(node.type))}>(${this.list(node, false)})`;
      }
      case "call":
        return `${this.names.of(node.op)}(${this.list(node, true)})`;
      case "logical":
        return this.binary(node, node.op);
      case "builtin":
        return node.op.qualifiers ? this.qualified(node, node.op.qualifiers) : this.builtin(node);
    }
  }

  /** The memory that a pointer points to, as the target of an assignment is written. */
  reference(pointer: Expression): string {
    if (pointer.kind === "variable") return this.names.of(pointer.op);
    if (pointer.kind !== "member" && pointer.kind !== "index") return `*${this.expression(pointer)}`;
    const base = this.reference(pointer.args[0]);
    return (isPointerValue(pointer.args[0]) ? `(${base})` : base) + this.accessor(pointer);
  }

  /** The right side of `target op= right`. */
  rightOperand(operation: BuiltinCall): string {
    return this.expression(operation.args[1], placeAmong(operation, operation.args[1]));
  }

  protected memberName(struct: StructType, position: number): string {
    let names = this.membersByStruct.get(struct);
    if (!names) {
      names = legalMemberNames(struct);
      this.membersByStruct.set(struct, names);
    }
    return names[position];
  }

  private accessor(node: Expression & { kind: "member" | "index" | "swizzle" }): string {
    if (node.kind === "index") return `[${this.expression(node.args[1])}]`;
    if (node.kind === "swizzle")
      return node.op.reduce((text, component, i) => (i > 0 ? text + "xyzw"[component] : COMPONENTS[component]), "");
    const base = storedType(node.args[0].type);
    return base.kind === "struct" ? `.${this.memberName(base, node.op)}` : COMPONENTS[node.op];
  }

  private constant({ op: { value, name }, type }: Constant, place: Place): string {
    if (!name || !this.names.isInScope(name)) return this.value(value, type, place !== "keeps-abstract");
    const typeThere = place === "fixes-type" ? type : place === "makes-concrete" ? concreteType(name.type) : name.type;
    if (sameType(typeThere, type)) return this.names.of(name);
    if (type.bit !== 0) return `${this.type(type)}(${this.names.of(name)})`;
    // An array has no conversion of its own, but indexing one at run time makes it concrete.
    return sameType(concreteType(name.type), type) ? this.names.of(name) : this.value(value, type, false);
  }

  private operand(node: Expression, loosest: number, place: Place): string {
    const text = this.expression(node, place);
    return levelOf(node) > loosest ? `(${text})` : text;
  }

  private list(parent: Expression, typesAreFixed: boolean): string {
    const { args } = parent;
    let text = "";
    for (let i = args.length - 1; i >= 0; i--) {
      const arg = this.expression(args[i], typesAreFixed ? "fixes-type" : placeAmong(parent, args[i]));
      const safe = opensTemplate(args[i]) && text.includes(">") ? `(${arg})` : arg;
      text = i === args.length - 1 ? safe : this.room.fit(`${safe}, ${text}`);
    }
    return text;
  }

  /** WGSL has no way to say these, so this is only ever seen between passes. */
  private qualified(node: BuiltinCall, { floatControls, ordering }: Qualifiers): string {
    const fields = Object.entries({ ...floatControls, ...ordering }).filter(([, value]) => value !== undefined);
    const words = fields.map(([name, value]) => (value === true ? name : `${name}: ${value}`));
    return `(/* ${words.join(", ") || "as written"} */ ${this.builtin(node)})`;
  }

  private builtin(node: BuiltinCall): string {
    const { name, form, row } = node.op;
    if (form === "binary") return this.binary(node, name);
    if (form === "unary") {
      const operand = this.operand(node.args[0], Level.Unary, "keeps-abstract");
      return name === "-" && operand.startsWith("-") ? `-(${operand})` : name + operand;
    }
    if (row.extension) this.extensions.add(row.extension);
    const spelling = name === "arrayLength" && isBuffer(storedType(node.args[0].type)) ? "bufferLength" : name;
    return `${this.names.predeclared(spelling)}(${this.list(node, false)})`;
  }

  private binary(node: BuiltinCall | Logical, operator: string): string {
    const { own, left: loosestLeft, right: loosestRight } = bindingOf(operator);
    const { 0: left, 1: right } = node.args;
    const chains = own >= Level.Bitwise && operatorOf(left) === operator;
    // In `a < b >> c`, the first `>` would close a template list.
    const closesTemplate = operator === "<" && operatorOf(right) === ">>";
    const leftText = this.operand(left, chains ? own : loosestLeft, placeAmong(node, left));
    const rightText = this.operand(right, closesTemplate ? Level.Sum : loosestRight, placeAmong(node, right));
    return this.room.fit(leftText + SPACED.get(operator) + rightText);
  }
}
