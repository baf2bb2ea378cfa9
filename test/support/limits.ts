import { LIMITS } from "@nanoshade/ir";

const list = (count: number, item: (i: number) => string, separator = "\n"): string =>
  Array.from({ length: count }, (_, i) => item(i)).join(separator);

const shader = (
  body: string,
  declarations = "",
): string => `@group(0) @binding(0) var<storage, read_write> io: array<u32>;
${declarations}
@compute @workgroup_size(1) fn main() { var x = io[0]; ${body} io[1] = x; }`;

interface Stretch {
  /** The greatest size at which `source` is within the limit. */
  readonly most: number;
  source(size: number): string;
}

const { statementDepth, expressionDepth, typeDepth, members, parameters, selectors, arrayLength } = LIMITS;

/** Shaders that grow towards each of the stated limits. */
export const STRETCHES: Readonly<Record<string, Stretch>> = {
  braces: { most: statementDepth - 1, source: (n) => shader("{ x++; ".repeat(n) + "}".repeat(n)) },
  ifs: { most: statementDepth - 1, source: (n) => shader("if x > 1 { x++; ".repeat(n) + "}".repeat(n)) },
  "else if": { most: statementDepth - 1, source: (n) => shader(list(n, (i) => `if x == ${i} { x++; }`, " else ")) },
  parentheses: { most: expressionDepth - 1, source: (n) => shader(`x = ${"(".repeat(n)}x${")".repeat(n)};`) },
  "prefix operators": { most: expressionDepth - 1, source: (n) => shader(`x = ${"~".repeat(n)}x;`) },
  calls: { most: expressionDepth - 1, source: (n) => shader(`x = ${"abs(".repeat(n)}x${")".repeat(n)};`) },
  sums: { most: expressionDepth, source: (n) => shader(`x = x${" + x".repeat(n)};`) },
  conditions: { most: expressionDepth - 1, source: (n) => shader(`if x > 0${" && x > 1".repeat(n)} { x++; }`) },
  "nested arrays": {
    most: typeDepth,
    source: (n) => shader(`var a: A${n};`, `alias A0 = u32; ${list(n, (i) => `alias A${i + 1} = array<A${i}, 1>;`)}`),
  },
  "nested structures": {
    most: typeDepth,
    source: (n) => shader(`var s: S${n};`, `alias S0 = u32; ${list(n, (i) => `struct S${i + 1} { m: S${i} }`)}`),
  },
  members: { most: members, source: (n) => shader("var s: S;", `struct S { ${list(n, (i) => `m${i}: u32,`)} }`) },
  parameters: {
    most: parameters,
    source: (n) => shader(`f(${"x,".repeat(n)});`, `fn f(${list(n, (i) => `p${i}: u32,`)}) {}`),
  },
  clauses: {
    most: selectors,
    source: (n) => shader(`switch x { default {} ${list(n - 1, (i) => `case ${i} { x++; }`)} }`),
  },
  "array elements": { most: arrayLength, source: (n) => shader(`var a: array<u32, ${n}>; x = a[x];`) },
};
