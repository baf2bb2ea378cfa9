/** Changes to a valid module, each of which is sure to make it invalid. */
import { storedType } from "@nanoshade/ir";
import { Random } from "../random.ts";
import { current, isExpression, literal, NOTHING, type Piece, piecesOf, textOf } from "../shrink/piece.ts";
import { readPieces } from "../shrink/read.ts";

export interface Mutant {
  readonly source: string;
  /** What is now wrong with it. */
  readonly mistake: string;
}

/** The changes that it can make at a piece: each is a part of it, and the text to write instead. */
type Mutation = (piece: Piece, functions: ReadonlySet<string>) => [Piece, string][];

const isValue = (piece: Piece): boolean => isExpression(piece) && !!piece.type && piece.type.kind !== "pointer";
const argumentsOf = (call: Piece): readonly Piece[] => (call.parts.at(-1) as Piece).parts;

/** The two sides of `target = value`. */
function assignmentIn({ kind, parts }: Piece): [Piece, Piece] | undefined {
  const isPlain = kind === "statement" && parts.length === 3 && isExpression(parts[0]) && parts[1] === NOTHING;
  return isPlain ? [parts[0], parts[2]] : undefined;
}

function operandsOf(piece: Piece): readonly Piece[] {
  if (piece.kind === "call") return piece.name === "array" ? [] : argumentsOf(piece);
  if (piece.kind === "return") return piece.parts[0].parts;
  return isExpression(piece) ? piece.parts : (assignmentIn(piece)?.slice(1) ?? []);
}

const MUTATIONS: Readonly<Record<string, Mutation>> = {
  "an operand of a type that nothing takes": (piece) =>
    operandsOf(piece)
      .filter(isValue)
      .map((operand) => [operand, "Stranger()"]),
  "an operand of another scalar type": (piece) => {
    const [left, right] = piece.parts;
    const isMixed =
      piece.kind === "binary" && !/<<|>>/.test(piece.name) && left.kind === "use" && left.type?.name === "u32";
    return isMixed && right.type?.name === "u32"
      ? [[piece, `(u32(${textOf(left)}) ${piece.name} i32(${textOf(right)}))`]]
      : [];
  },
  "a value of another scalar type in an assignment": (piece) => {
    const [target, value] = assignmentIn(piece) ?? [];
    const type = target?.type && storedType(target.type);
    return value && type?.kind === "scalar"
      ? [[value, `${type.name === "u32" ? "i32" : "u32"}(${textOf(value)})`]]
      : [];
  },
  "an assignment to a let": (piece) => {
    const value = assignmentIn(piece)?.[1];
    return value && textOf(piece).endsWith(";") ? [[piece, `{ let frozen = ${textOf(value)}; frozen = frozen; }`]] : [];
  },
  "an argument too many": (piece, functions) =>
    piece.kind === "call" && functions.has(piece.name)
      ? [[piece, `${piece.name}(${[...argumentsOf(piece).map(textOf), "0"].join(", ")})`]]
      : [],
  "a condition that is not a bool": (piece) =>
    piece.kind === "statement" && piece.parts.length === 4 && piece.parts[1].type?.name === "bool"
      ? [[piece.parts[1], `u32(${textOf(piece.parts[1])})`]]
      : [],
  "a name that is not declared": (piece) => (piece.kind === "use" && piece.type ? [[piece, "undeclared"]] : []),
};

/** Makes one mistake in a valid module. Nothing if its functions offer no place for one. */
export function makeIllTyped(source: string, seed: number): Mutant | undefined {
  const random = new Random(seed);
  const module = readPieces(source);
  const functions = module.parts.filter(({ kind }) => kind === "function");
  const names = new Set(functions.map(({ name }) => name));
  const pieces = functions.flatMap((fn) => piecesOf(fn.parts.at(-1) as Piece));
  for (const [mistake, mutation] of random.shuffled(Object.entries(MUTATIONS))) {
    const places = pieces.flatMap((piece) => mutation(piece, names));
    if (places.length === 0) continue;
    const [piece, text] = random.pick(places);
    current(piece).standIn = literal(text);
    return { source: `${textOf(module)}\nstruct Stranger { nothing: u32 }\n`, mistake };
  }
  return undefined;
}
