/** What holds of any integer or boolean `x`, and of vectors of them. `~0` has every bit set, and for a `bool` is true. */
const IDENTITIES = `
  x + 0 = x
  x - 0 = x     x - x = 0
  x * 0 = 0     x * 1 = x
  x / 1 = x     x % 1 = 0
  x << 0 = x    x >> 0 = x
  x & 0 = 0     x & ~0 = x     x & x = x
  x | 0 = x     x | ~0 = ~0    x | x = x
  x ^ 0 = x     x ^ x = 0
  x min x = x   x max x = x
  x == x = 1    x <= x = 1     x >= x = 1
  x != x = 0    x < x = 0      x > x = 0
`;

/** The right operand of an identity, or its result. */
export type Term = "x" | "0" | "1" | "~0";

type Identities = ReadonlyMap<string, Partial<Record<Term, Term>>>;

function read(text: string): Identities {
  const identities = new Map<string, Partial<Record<Term, Term>>>();
  for (const [, name, operand, result] of text.matchAll(/x (\S+) (\S+) = (\S+)/g))
    identities.set(name, { ...identities.get(name), [operand]: result });
  return identities;
}

let known: Identities | undefined;

/** For each operation, the result that each right operand gives. */
export function identities(): Identities {
  known ??= read(IDENTITIES);
  return known;
}
