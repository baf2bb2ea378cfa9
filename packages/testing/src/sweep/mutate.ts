/** Changes a program a little. What it gives need not be valid. */

import { type Builtin, builtinFunctions, isNumeric } from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";
import type { Dialect } from "../dialect.ts";
import type { Random } from "../random.ts";
import { isExpression, isStatement, literal, NOTHING, type Piece, textOf } from "../shrink/piece.ts";
import { readPieces } from "../shrink/read.ts";
import type { Hints } from "./hints.ts";
import { constantsOf } from "./numbers.ts";
import { PROVOKING_STATEMENTS, PROVOKING_VALUES } from "./provocations.ts";
import { type Mutation, type Scene, settingOf } from "./scene.ts";

const KINDRED = ["+ - * / %", "< <= > >= == !=", "& | ^", "&& ||", "<< >>"].map((each) => each.split(" "));

/** The other builtins of one subject, as `atomicSub` is to `atomicAdd`. For a texture, they also have one action. */
function siblingsOf(name: string): string[] {
  const { subject, texture } = builtinFunctions.get(name)?.row ?? {};
  const isSibling = ({ row }: Builtin): boolean => row.subject === subject && row.texture?.action === texture?.action;
  return subject
    ? [...builtinFunctions.values()].filter(isSibling).flatMap((other) => (other.name === name ? [] : [other.name]))
    : [];
}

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

const withSibling: Mutation = (piece, { random, hints }) => {
  const siblings = piece.kind === "call" && builtinFunctions.has(piece.name) ? siblingsOf(piece.name) : [];
  const named = siblings.filter((name) => hints.names.has(name));
  if (siblings.length === 0) return undefined;
  return (
    random.pick(named.length > 0 && random.chance(0.5) ? named : siblings) + textOf(piece).slice(piece.name.length)
  );
};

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
const SHARE_AT_THE_SITE = 0.85;
const SHARE_OF_ALL_ALIKE = 0.15;

/** No idiom or generated program has so many bindings. */
const FIRST_FREE_BINDING = 500;

/**
 * Gives a mutant each time that it is called. Most differ in the statements that have one of the `touched` spans. With
 * `keepsFloats`, no float is computed in a new way.
 */
export function mutatorOf(
  source: string,
  touched: ReadonlySet<Span>,
  hints: Hints,
  keepsFloats: boolean,
  dialect?: Dialect,
): (random: Random) => string {
  const module = readPieces(source, dialect);
  const settings = module.parts.filter(({ kind }) => kind === "function").map((fn) => settingOf(fn, source, touched));
  const hasSite = settings.some(({ site }) => site.length > 0);
  // The other changes could feed a float back into itself, until it is no longer exact.
  const onValues = keepsFloats ? ON_VALUES : [...ON_VALUES, withSibling, ...PROVOKING_VALUES];
  const onStatements = keepsFloats ? [] : [...ON_STATEMENTS, ...PROVOKING_STATEMENTS];
  const mutations = [...onValues, ...onStatements];
  const canChange = (piece: Piece): boolean => {
    const { type } = piece;
    const isFloat = !!type && isNumeric(type) && type.scalar.family === "float";
    return isExpression(piece) ? !(keepsFloats && isFloat) : isStatement(piece);
  };
  const serial = source.match(/\badded\d+/g)?.length ?? 0;
  return (random) => {
    for (let tries = 0; tries < MOST_TRIES && settings.length > 0; tries++) {
      const among = hasSite && random.chance(SHARE_AT_THE_SITE) ? "site" : "pieces";
      const setting = settings[random.weighted(settings.map((each) => each[among].length))];
      const mutation = random.pick(mutations);
      const suited = setting[among].filter(
        (piece) => canChange(piece) && isExpression(piece) === onValues.includes(mutation),
      );
      const added: string[] = [];
      const declare = (write: (name: string) => string): string => {
        const n = serial + added.length;
        added.push(write(`added${n}`).replace("@slot", `@group(0) @binding(${FIRST_FREE_BINDING + n})`));
        return `added${n}`;
      };
      const found = firstApplying(mutation, random.shuffled(suited), { ...setting, random, hints, declare });
      if (!found) continue;
      const { piece, text } = found;
      // A pass that looks for one operand twice would otherwise stop firing.
      const old = isExpression(piece) && random.chance(SHARE_OF_ALL_ALIKE) ? textOf(piece) : undefined;
      const alike = old ? setting.site.filter((other) => other.type === piece.type && textOf(other) === old) : [];
      return [withStandIns(module, [piece, ...alike], text), ...added, ""].join("\n");
    }
    return source;
  };
}

/** Each mutation gets its share, however few the pieces that it applies to. */
function firstApplying(
  mutation: Mutation,
  pieces: readonly Piece[],
  scene: Scene,
): { piece: Piece; text: string } | undefined {
  for (const piece of pieces) {
    const text = mutation(piece, scene);
    if (text !== undefined) return { piece, text };
  }
  return undefined;
}

function withStandIns(module: Piece, pieces: readonly Piece[], text: string): string {
  for (const piece of pieces) piece.standIn = literal(text);
  const mutant = textOf(module);
  for (const piece of pieces) piece.standIn = undefined;
  return mutant;
}
