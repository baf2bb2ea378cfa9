/** What a pass's own source says about the programs that it looks for. */
import { type AnyPass, leavesOf } from "@nanoshade/pipeline";
import { rulesOf } from "@nanoshade/rules";

export interface Hints {
  readonly numbers: readonly number[];
  /** Its short strings, among which are the names of operators, builtins and kinds of node. */
  readonly names: ReadonlySet<string>;
}

const MOST_NUMBERS = 16;
const NUMBER = /(?<![\w.$])(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)/gi;
const SHORT_STRING = /["'`]([\w+\-*/%<>=!&|^~]{1,32})["'`]/g;

/** A function that `rewrite` made has the rules that its own source does not show. */
function sourceOf(pass: AnyPass): string {
  const { transform } = pass;
  const patterns = rulesOf(pass).map(({ name }) =>
    name
      .split(" => ")[0]
      .replace(/\$\w+/g, "")
      .replace(/[^\s(),]+/g, '"$&"'),
  );
  if (patterns.length > 0) return patterns.join("\n");
  const rules = "rules" in transform ? Object.entries(transform.rules as object) : [];
  const functions = rules.filter(([, rule]) => typeof rule === "function");
  return rules.length > 0 ? functions.map(([kind, rule]) => `"${kind}" ${rule}`).join("\n") : `${transform}`;
}

export const numbersIn = (source: string): number[] =>
  [...new Set(source.match(NUMBER)?.map(Number))].slice(0, MOST_NUMBERS);

export function hintsFrom(pass: AnyPass): Hints {
  const source = leavesOf(pass).map(sourceOf).join("\n");
  return {
    numbers: numbersIn(source),
    names: new Set(Array.from(source.matchAll(SHORT_STRING), ([, name]) => name)),
  };
}
