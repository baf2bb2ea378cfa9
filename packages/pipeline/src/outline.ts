const HIDDEN = ["span", "end", "kind", "source", "language"];

/**
 * Prints a syntax tree of plain objects as an outline, for reading only. `inline` gives the text of the nodes that take one
 * line, such as names and expressions. Spans and empty fields are left out.
 */
export function printOutline(root: object, inline: (node: object) => string | undefined): string {
  function outline(value: unknown, indent: string): string {
    if (typeof value !== "object" || value === null) return ` ${value ?? "default"}`;
    const text = inline(value);
    if (text !== undefined) return ` ${text}`;
    const fields = Array.isArray(value)
      ? value.map((item): [string, unknown] => ["-", item])
      : Object.entries(value)
          .filter(([key, field]) => !HIDDEN.includes(key) && field && field.length !== 0)
          .map(([key, field]): [string, unknown] => [`${key}:`, field]);
    const lines = fields.map(([key, field]) => `\n${indent}${key}${outline(field, `${indent}  `)}`);
    return ("kind" in value ? ` ${value.kind}` : "") + lines.join("");
  }
  return `${outline(root, "").trimStart()}\n`;
}
