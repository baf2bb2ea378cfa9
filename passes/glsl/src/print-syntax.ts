import { printOutline } from "@nanoshade/pipeline";
import type * as Syntax from "./syntax.ts";

const sizesText = (sizes: Syntax.ArraySizes): string =>
  sizes.map((size) => `[${size ? expressionText(size) : ""}]`).join("");

export function expressionText({ kind, text, args, sizes }: Syntax.Expression): string {
  if (args.length === 0 && kind !== "call") return text;
  const head = kind === "member" ? `.${text}` : kind === "postfix" ? `postfix${text}` : text || kind;
  return `(${[head + sizesText(sizes), ...args.map(expressionText)].join(" ")})`;
}

/** The nodes that have a `text`: expressions, names, qualifiers, items of a layout, and types. */
function inline(node: Partial<Syntax.Expression & Syntax.Qualifier & Syntax.TypeSpecifier>): string | undefined {
  const { text, args, items, members, sizes = [] } = node;
  if (text === undefined || members) return undefined;
  if (args) return expressionText(node as Syntax.Expression);
  const settings = items?.map((item) => item.text + (item.value ? ` = ${expressionText(item.value)}` : "")).join(", ");
  return settings ? `${text}(${settings})` : text + sizesText(sizes);
}

/** Prints Syntax as an outline, with expressions in prefix form. It is for reading only. */
export const printSyntax = (module: Syntax.Module): string =>
  printOutline({ ...module, extensions: [...module.extensions.keys()] }, inline);
