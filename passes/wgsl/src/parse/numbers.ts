import { makeSpan, SourceError } from "@nanoshade/pipeline";

const HEX_FLOAT =
  /0x(?:(?:[\da-f]*\.[\da-f]+|[\da-f]+\.)(?![\da-f])(?!p[+-]?\d)|(?:[\da-f]*\.[\da-f]+|[\da-f]+\.?)p[+-]?\d+)/iy;
const HEX_INTEGER = /0x[\da-f]+/iy;

function endOfDigits(source: string, start: number): number {
  let end = start;
  while (end < source.length && source.charCodeAt(end) >= 48 && source.charCodeAt(end) <= 57) end++;
  return end;
}

function endOfMatch(pattern: RegExp, source: string, start: number): number | undefined {
  pattern.lastIndex = start;
  return pattern.test(source) ? pattern.lastIndex : undefined;
}

export interface NumberToken {
  readonly kind: "int" | "float";
  readonly end: number;
}

const integer = (source: string, end: number): NumberToken => ({
  kind: "int",
  end: source[end] === "i" || source[end] === "u" ? end + 1 : end,
});

const hasFloatSuffix = (source: string, end: number): boolean => source[end] === "f" || source[end] === "h";

function scanHex(source: string, start: number): NumberToken | undefined {
  const end = endOfMatch(HEX_FLOAT, source, start);
  // Only an exponent can be followed by a suffix, since `f` is also a digit.
  if (end)
    return { kind: "float", end: /p/i.test(source.slice(start, end)) && hasFloatSuffix(source, end) ? end + 1 : end };
  const integerEnd = endOfMatch(HEX_INTEGER, source, start);
  return integerEnd ? integer(source, integerEnd) : undefined;
}

/** Finds the end of the numeric literal at `start`. Its value is worked out by the type checker. */
export function scanNumber(source: string, start: number, base: number): NumberToken {
  const hex =
    source[start] === "0" && (source[start + 1] === "x" || source[start + 1] === "X") && scanHex(source, start);
  if (hex) return hex;
  const wholeEnd = endOfDigits(source, start);
  let end = source[wholeEnd] === "." ? endOfDigits(source, wholeEnd + 1) : wholeEnd;
  if (source[end] === "e" || source[end] === "E") {
    const digits = source[end + 1] === "+" || source[end + 1] === "-" ? end + 2 : end + 1;
    const exponentEnd = endOfDigits(source, digits);
    if (exponentEnd > digits) end = exponentEnd;
  }
  if (end === wholeEnd && source[start] === "0" && end > start + 1) {
    throw new SourceError(
      "syntax",
      "an integer cannot start with 0: WGSL has no octal",
      makeSpan(base + start, base + end),
    );
  }
  if (hasFloatSuffix(source, end)) return { kind: "float", end: end + 1 };
  return end === wholeEnd ? integer(source, end) : { kind: "float", end };
}
