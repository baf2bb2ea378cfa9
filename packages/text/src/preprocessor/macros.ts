/** What `#define` and `#undef` do. */

import type { Note } from "@nanoshade/pipeline";
import type { Dialect } from "./dialect.ts";
import { type DirectiveLine, errorAt, spanOfToken, type Token, textOfTokens } from "./tokens.ts";

export interface Macro {
  /** The position of each by its name, if the macro is used like a function. */
  readonly parameters: ReadonlyMap<string, number> | undefined;
  readonly body: readonly Token[];
  /** Whether it has a `##` that joins tokens. */
  readonly pastes: boolean;
  /** Points at its definition. A predefined macro has none. */
  readonly note: Note | undefined;
  /** The value of a predefined macro at a place where it is used. */
  readonly valueAt: ((use: Token) => number) | undefined;
  /** Its expansion is being read. */
  isActive: boolean;
}

export const predefinedMacro = (valueAt: (use: Token) => number): Macro => ({
  parameters: undefined,
  body: [],
  pastes: false,
  note: undefined,
  valueAt,
  isActive: false,
});

function changeableName(line: DirectiveLine, macros: ReadonlyMap<string, Macro>): Token {
  const name = line.take("name", "the name of a macro");
  if (name.text === "defined") throw errorAt(name, "'defined' cannot be the name of a macro");
  if (macros.get(name.text)?.valueAt) throw errorAt(name, `'${name.text}' is predefined, and cannot be changed`);
  return name;
}

function readParameters(line: DirectiveLine): Map<string, number> | undefined {
  if (line.next?.isSpaced || !line.accept("(")) return undefined;
  const parameters = new Map<string, number>();
  if (line.accept(")")) return parameters;
  do {
    const name = line.take("name", "the name of a parameter");
    if (parameters.has(name.text)) throw errorAt(name, `the macro has two parameters named '${name.text}'`);
    parameters.set(name.text, parameters.size);
  } while (line.accept(","));
  line.expect(")");
  return parameters;
}

const spelling = ({ parameters, body }: Macro): string =>
  `${parameters && `(${[...parameters.keys()]})`} ${textOfTokens(body)}`;

export function defineMacro(line: DirectiveLine, macros: Map<string, Macro>, dialect: Dialect): void {
  const name = changeableName(line, macros);
  const { reservedPrefix } = dialect;
  if (reservedPrefix && name.text.startsWith(reservedPrefix))
    throw errorAt(name, `the name of a macro cannot start with '${reservedPrefix}'`);
  const parameters = readParameters(line);
  const body = line.rest();
  const pastes = dialect.pastes && body.some(({ text }) => text === "##");
  const stray = pastes && [body[0], body[body.length - 1]].find(({ text }) => text === "##");
  if (stray) throw errorAt(stray, "'##' needs a token on each side");
  const note = { message: `the macro '${name.text}' is defined here`, span: spanOfToken(name) };
  const macro: Macro = { parameters, body, pastes, note, valueAt: undefined, isActive: false };
  const earlier = macros.get(name.text);
  if (!earlier) macros.set(name.text, macro);
  else if (spelling(earlier) !== spelling(macro))
    throw errorAt(name, `'${name.text}' is already defined as something else: use '#undef' first`, [
      earlier.note as Note,
    ]);
}

export function undefineMacro(line: DirectiveLine, macros: Map<string, Macro>): void {
  macros.delete(changeableName(line, macros).text);
  line.finish();
}
