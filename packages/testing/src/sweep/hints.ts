/** What a pass's own source says about the programs that it looks for. */
import { type AnyPass, leavesOf } from "@nanoshade/pipeline";

export interface Hints {
  readonly numbers: readonly number[];
  /** Its short strings, among which are the names of operators, builtins and kinds of node. */
  readonly names: ReadonlySet<string>;
}

const MOST_NUMBERS = 16;
const NUMBER = /(?<![\w.$])(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)/gi;
const SHORT_STRING = /["'`]([\w+\-*/%<>=!&|^~]{1,32})["'`]/g;

/** A function that `rewrite` made has the rules that its own source does not show. */
function sourceOf({ transform }: AnyPass): string {
  const rules = "rules" in transform ? Object.entries(transform.rules as object) : [];
  const functions = rules.filter(([, rule]) => typeof rule === "function");
  return rules.length > 0 ? functions.map(([kind, rule]) => `"${kind}" ${rule}`).join("\n") : `${transform}`;
}

export function hintsFrom(pass: AnyPass): Hints {
  const source = leavesOf(pass).map(sourceOf).join("\n");
  return {
    numbers: [...new Set(source.match(NUMBER)?.map(Number))].slice(0, MOST_NUMBERS),
    names: new Set(Array.from(source.matchAll(SHORT_STRING), ([, name]) => name)),
  };
}
