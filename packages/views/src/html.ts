/** Markup that is safe to put in a page. Only the `html` tag makes it, so a shader's text and names stay text. */
export interface Html {
  readonly markup: string;
}

export type Content = Html | string | number | false | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

function markupOf(content: Content): string {
  if (content === undefined || content === false) return "";
  if (typeof content !== "object") return String(content).replace(/[&<>"']/g, (character) => ENTITIES[character]);
  return "markup" in content ? content.markup : content.map(markupOf).join("");
}

/** A template whose values are escaped. A value in an attribute must stand between quotes. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Html {
  let markup = parts[0];
  for (const [i, value] of values.entries()) markup += markupOf(value) + parts[i + 1];
  return { markup };
}
