import { type Sym, type TreeFunction, walk } from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";

/** The first instruction that uses a variable, or else its declaration. This searches, so it is only for messages. */
export function firstUse(functions: readonly TreeFunction[], variable: Sym): Span {
  let found = 0;
  for (const { body } of functions) {
    walk(body, ({ op, args, span }) => {
      // A use often has the span of the declaration, and then it is the node around it that tells.
      if (span !== variable.span && (op === variable || args.some((arg) => arg.op === variable))) found ||= span;
    });
  }
  return found || variable.span;
}
