/** Formulas for a solver, in SMT-LIB. Every term is a word of 32 bits, and a `bool` is the word 0 or 1. */

/** Text with other words between its pieces. One with no text is an unknown. */
export interface Word {
  readonly pieces: readonly string[];
  readonly operands: readonly Word[];
}

export const unknown = (): Word => ({ pieces: [], operands: [] });

export const literal = (value: number): Word => ({ pieces: [`(_ bv${value >>> 0} 32)`], operands: [] });

/** As in ``smt`(bvadd ${a} ${1})` ``. */
export const smt = (pieces: readonly string[], ...operands: readonly (Word | number)[]): Word => ({
  pieces,
  operands: operands.map((operand) => (typeof operand === "number" ? literal(operand) : operand)),
});

/** One of SMT-LIB's operations on two words. */
export const apply = (name: string, a: Word | number, b: Word | number): Word => smt([`(${name} `, " ", ")"], a, b);

/** One of SMT-LIB's tests of two words, as 0 or 1. */
export const test = (name: string, a: Word | number, b: Word | number): Word =>
  smt([`(ite (${name} `, " ", ") ", " ", ")"], a, b, 1, 0);

export const choose = (condition: Word, yes: Word | number, no: Word | number): Word =>
  smt`(ite (= ${condition} ${0}) ${no} ${yes})`;

export function unknownsIn(word: Word): Set<Word> {
  const seen = new Set([word]);
  for (const { operands } of seen) for (const operand of operands) seen.add(operand);
  return new Set([...seen].filter(({ pieces }) => pieces.length === 0));
}

const SORT = "(_ BitVec 32)";

export const answerName = (position: number): string => `answer${position}`;

/**
 * Says that none of `claims` is 0, and names each of `wanted`. Names go by the order of first use, so one problem has
 * one text, whichever component of whichever vector it came from.
 */
export function scriptFor(claims: readonly Word[], wanted: readonly Word[]): string {
  const lines: string[] = [];
  const names = new Map<Word | string, string>();
  const nameOf = (word: Word): string => {
    const known = names.get(word);
    if (known) return known;
    const text = word.pieces.map((piece, i) => (i === 0 ? piece : nameOf(word.operands[i - 1]) + piece)).join("");
    const name = (text && names.get(text)) || `w${lines.length}`;
    if (!text) lines.push(`(declare-const ${name} ${SORT})`);
    else if (!names.has(text)) lines.push(`(define-fun ${name} () ${SORT} ${text})`);
    names.set(word, name);
    if (text) names.set(text, name);
    return name;
  };
  const assertions = claims.map((claim) => `(assert (distinct ${nameOf(claim)} (_ bv0 32)))`);
  const answers = wanted.map(
    (word, i) => `(declare-const ${answerName(i)} ${SORT}) (assert (= ${answerName(i)} ${nameOf(word)}))`,
  );
  return [...lines, ...assertions, ...answers].join("\n");
}
