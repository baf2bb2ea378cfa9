/** Lifts the expressions of a program out as terms, whose leaves are inputs. */
import {
  type Expression,
  isAbstract,
  isNumeric,
  type Node,
  type NumericType,
  sameNode,
  type Tree,
  walk,
} from "@nanoshade/ir";
import { builtinFormat, callFormat, type Operation } from "./operations.ts";
import { applied, input, literal, type Term } from "./term.ts";

const DEPTHS = [1, 2, 3];

function formatOf(node: Expression): string | undefined {
  switch (node.kind) {
    case "builtin":
      return node.op.row.effect || (node.op.row.foreign && !node.op.row.added)
        ? undefined
        : builtinFormat(node.op, node.args.length);
    case "logical":
      return `($ ${node.op} $)`;
    case "convert":
    case "construct":
      return callFormat(node.type.name, node.args.length);
    case "bitcast":
      return `bitcast<${node.type.name}>($)`;
    case "swizzle":
      return `$.${node.op.map((component) => "xyzw"[component]).join("")}`;
    case "member":
      return node.args[0].type.kind === "vector" ? `$.${"xyzw"[node.op]}` : `$[${node.op}]`;
    case "index":
      return "$[$]";
    default:
      return undefined;
  }
}

const isNumber = ({ type }: Node): boolean => isNumeric(type) && !isAbstract(type);

function operationOf(node: Expression): Operation | undefined {
  const operands: readonly Expression[] = node.args;
  const format = isNumber(node) && operands.every(isNumber) ? formatOf(node) : undefined;
  if (!format) return undefined;
  const { name, row } = node.kind === "builtin" ? node.op : { name: node.kind, row: undefined };
  const parameters = operands.map(({ type }) => type as NumericType);
  return { name, parameters, result: node.type as NumericType, format, collective: row?.collective };
}

function lifted(node: Expression, depth: number, leaves: Expression[]): Term {
  const type = node.type as NumericType;
  if (node.kind === "constant") return literal(type, ...([node.op.value].flat(2) as number[]));
  const operation = depth > 0 ? operationOf(node) : undefined;
  const operands: readonly Expression[] = node.args;
  if (operation)
    return applied(
      operation,
      operands.map((operand) => lifted(operand, depth - 1, leaves)),
    );
  const known = leaves.findIndex((leaf) => sameNode(leaf, node));
  return input(type, known >= 0 ? known : leaves.push(node) - 1);
}

/** The whole of an expression. */
export const termOf = (expression: Expression): Term => lifted(expression, Infinity, []);

/** Each operation on numbers, to each depth. */
export function termsIn({ functions }: Tree): Term[] {
  const terms: Term[] = [];
  for (const { body } of functions) {
    walk(body, (node) => {
      if (!operationOf(node as Expression)) return;
      for (const depth of DEPTHS) terms.push(lifted(node as Expression, depth, []));
    });
  }
  return terms;
}
