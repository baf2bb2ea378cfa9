import type * as Syntax from "../syntax.ts";

const isExpression = (value: object): value is Syntax.Expression => "args" in value && "kind" in value;

function expressionText({ kind, text, args, template }: Syntax.Expression): string {
  const head = (text || kind) + (template ? `<${template.map(expressionText).join(", ")}>` : "");
  if (args.length === 0 && kind !== "call") return head;
  return `(${[kind === "member" ? `.${head}` : head, ...args.map(expressionText)].join(" ")})`;
}

function outline(value: unknown, indent: string): string {
  if (typeof value !== "object" || value === null) return ` ${value ?? "default"}`;
  if (isExpression(value)) return ` ${expressionText(value)}`;
  if ("text" in value && !("args" in value)) return ` ${value.text}`;
  const fields = Array.isArray(value)
    ? value.map((item): [string, unknown] => ["-", item])
    : Object.entries(value)
        .filter(([key, field]) => !["span", "kind", "source", "language"].includes(key) && field && field.length !== 0)
        .map(([key, field]): [string, unknown] => [`${key}:`, field]);
  const lines = fields.map(([key, field]) => `\n${indent}${key}${outline(field, `${indent}  `)}`);
  return ("kind" in value ? ` ${value.kind}` : "") + lines.join("");
}

/** Prints Syntax as an outline, with expressions in prefix form. It is for reading only. */
export function printSyntax(module: Syntax.Module): string {
  return `${outline(module, "").trimStart()}\n`;
}
