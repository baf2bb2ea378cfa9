import { SourceError, type SourceFile } from "@nanoshade/pipeline";
import { type DirectiveLine, errorAt, Scanner, spanOfToken, type TokenRules } from "@nanoshade/text";
import { isEs, type Version } from "../syntax.ts";

export const GLSL_TOKENS: TokenRules = {
  name: /[A-Za-z_]\w*/y,
  // Letters that follow belong to the number, so that `1x` is one bad token.
  number: /0[xX]\w*|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\w*/y,
  operator: /<<=?|>>=?|\+\+|--|&&|\|\||\^\^|[-+*/%&|^<>=!]=/y,
  nestsComments: false,
};

const VERSIONS: ReadonlyMap<string, Version> = new Map([
  ["100", 100],
  ["300 es", 300],
  ["310 es", 310],
  ["450", 450],
  ["450 core", 450],
  ["460", 460],
  ["460 core", 460],
]);

/** As in "GLSL ES 3.00". */
export const versionName = (version: Version): string =>
  `GLSL ${isEs(version) ? "ES " : ""}${(version / 100).toFixed(2)}`;

function versionOf(line: DirectiveLine): Version {
  const number = line.take("number", "a number");
  const written = line.tokens.map(({ text }) => text).join(" ");
  const version = VERSIONS.get(written);
  if (version) return version;
  if (VERSIONS.has(`${written} es`)) throw errorAt(number, `write '#version ${written} es'`);
  const message = `'#version ${written}' is not supported: the versions are 100, 300 es, 310 es, 450 and 460`;
  throw new SourceError("unsupported", message, spanOfToken(number));
}

/** The version decides how a file is preprocessed, so it is read first. `offset` is that of the word `version`, if it is there. */
export function readVersion({ text }: SourceFile, base: number): { version: Version; offset?: number } {
  const scanner = new Scanner(text, base, GLSL_TOKENS);
  const name = scanner.next(false).kind === "directive" ? scanner.next(true) : undefined;
  if (name?.text !== "version") return { version: 100 };
  const version = versionOf(scanner.lineAfter(name));
  if (isEs(version) && version > 100 && /[\r\n]/.test(text.slice(0, name.start - base)))
    throw errorAt(name, `in ${versionName(version)}, '#version' must be on the first line`);
  return { version, offset: name.start };
}
