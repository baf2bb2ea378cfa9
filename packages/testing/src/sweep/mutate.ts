/** Changes a program a little. What it gives need not be valid. */
import { isNumeric } from "@nanoshade/ir";
import type { Random } from "../random.ts";
import { isExpression, literal, NOTHING, type Piece, piecesOf, textOf } from "../shrink/piece.ts";
import { readPieces } from "../shrink/read.ts";
import type { Hints } from "./hints.ts";
import { constantsOf } from "./numbers.ts";

const KINDRED = ["+ - * / %", "< <= > >= == !=", "& | ^", "&& ||", "<< >>"].map((each) => each.split(" "));

interface Scene {
  readonly random: Random;
  readonly hints: Hints;
  /** Every piece of the function that is being changed. */
  readonly pieces: readonly Piece[];
}

/** The text to put in a piece's place, if the mutation applies to it. */
type Mutation = (piece: Piece, scene: Scene) => string | undefined;

const isAction = ({ kind }: Piece): boolean => kind === "statement";

const ON_VALUES: readonly Mutation[] = [
  ({ type }, { random, hints }) => {
    if (type?.kind !== "scalar" || type.family === "bool") return undefined;
    const constants = constantsOf(type, hints.numbers);
    return `(${constants[Math.floor(random.fraction() ** 2 * constants.length)]})`;
  },
  ({ kind, name, parts }, { random }) => {
    const kindred = kind === "binary" ? KINDRED.find((some) => some.includes(name)) : undefined;
    const [left, right] = kindred && random.chance(0.3) ? parts.toReversed() : parts;
    return kindred && `((${textOf(left)}) ${random.pick(kindred)} (${textOf(right)}))`;
  },
  ({ type }, { random, pieces }) => {
    const others = type && isNumeric(type) ? pieces.filter((other) => isExpression(other) && other.type === type) : [];
    return others.length > 1 ? `(${textOf(random.pick(others))})` : undefined;
  },
];

const ON_STATEMENTS: readonly Mutation[] = [
  (piece) => (isAction(piece) ? textOf(NOTHING) : undefined),
  (piece, { random, pieces }) => {
    if (!isAction(piece)) return undefined;
    return random
      .shuffled([piece, random.pick(pieces.filter(isAction))])
      .map(textOf)
      .join("\n");
  },
  (piece, { random }) =>
    isAction(piece)
      ? `for (var again = 0; again < ${random.pick([1, 2, 5, 9])}; again++) { ${textOf(piece)} }`
      : undefined,
  (piece, { random, pieces }) => {
    const tests = isAction(piece) ? pieces.filter(({ type }) => type?.name === "bool") : [];
    return tests.length > 0 ? `if ${textOf(random.pick(tests))} { ${textOf(piece)} }` : undefined;
  },
];

const MOST_TRIES = 20;

/** Gives a mutant each time that it is called. With `keepsFloats`, no float is computed in a new way. */
export function mutatorOf(source: string, hints: Hints, keepsFloats: boolean): (random: Random) => string {
  const module = readPieces(source);
  const bodies = module.parts.filter(({ kind }) => kind === "function").map((fn) => piecesOf(fn.parts.at(-1) as Piece));
  // The same changes to a statement could feed a float back into itself, until it is no longer exact.
  const mutations = keepsFloats ? ON_VALUES : [...ON_VALUES, ...ON_STATEMENTS];
  const isFloat = ({ type }: Piece): boolean => !!type && isNumeric(type) && type.scalar.family === "float";
  return (random) => {
    for (let tries = 0; tries < MOST_TRIES && bodies.length > 0; tries++) {
      const pieces = bodies[random.weighted(bodies.map(({ length }) => length))];
      const piece = random.pick(pieces);
      const text = keepsFloats && isFloat(piece) ? undefined : random.pick(mutations)(piece, { random, hints, pieces });
      if (text === undefined) continue;
      piece.standIn = literal(text);
      const mutant = `${textOf(module)}\n`;
      piece.standIn = undefined;
      return mutant;
    }
    return source;
  };
}
