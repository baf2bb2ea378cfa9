import { type Sym, type TreeFunction, walk } from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";

/**
 * The first instruction that uses a variable, or else an entry point that lists it, or else its declaration. This
 * searches, so it is only for messages.
 */
export function firstUse(functions: readonly TreeFunction[], variable: Sym): Span {
  let found = 0;
  for (const { body } of functions) {
    walk(body, ({ op, args, span }) => {
      // A use often has the span of the declaration, and then it is the node around it that tells.
      if (span !== variable.span && (op === variable || args.some((arg) => arg.op === variable))) found ||= span;
    });
  }
  const owner = functions.find(({ entryPoint }) => entryPoint?.interface?.includes(variable));
  return found || (owner?.symbol ?? variable).span;
}
