import { printOutline } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";

const isExpression = (value: object): value is Syntax.Expression => "args" in value && "kind" in value;

function expressionText({ kind, text, args, template }: Syntax.Expression): string {
  const head = (text || kind) + (template ? `<${template.map(expressionText).join(", ")}>` : "");
  if (args.length === 0 && kind !== "call") return head;
  return `(${[kind === "member" ? `.${head}` : head, ...args.map(expressionText)].join(" ")})`;
}

function inline(node: object): string | undefined {
  if (isExpression(node)) return expressionText(node);
  return "text" in node && !("args" in node) ? String(node.text) : undefined;
}

/** Prints Syntax as an outline, with expressions in prefix form. It is for reading only. */
export const printSyntax = (module: Syntax.Module): string => printOutline(module, inline);
