/** What a mutation may draw on: the function that is being changed, and the statements of it that the pass touched. */
import { isNumeric, type NumericType, type ScalarType } from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";
import type { Random } from "../random.ts";
import { isExpression, isStatement, type Piece, piecesOf, textOf } from "../shrink/piece.ts";
import type { Hints } from "./hints.ts";

/** A scalar in memory that the shader can write. */
export interface Place {
  readonly text: string;
  readonly type: ScalarType;
  readonly isLocal: boolean;
}

export interface Setting {
  /** Every piece of the function's body. */
  readonly pieces: readonly Piece[];
  /** Those of the statements that the pass touched. */
  readonly site: readonly Piece[];
  /** Those that the site names, or else those of the whole function. */
  readonly places: readonly Place[];
  /** A number from each parameter. In an entry point, these differ between invocations. */
  readonly parameters: readonly string[];
}

export interface Scene extends Setting {
  readonly random: Random;
  readonly hints: Hints;
  /** Adds a declaration to the module, under a new name and with a free `@slot`, and gives the name. */
  declare(write: (name: string) => string): string;
}

/** The text to put in a piece's place, if the mutation applies to it. */
export type Mutation = (piece: Piece, scene: Scene) => string | undefined;

export const numericTypeOf = ({ type }: Piece): NumericType | undefined =>
  type && isNumeric(type) && type.kind !== "matrix" && type.scalar.family !== "bool" ? type : undefined;

/** A statement's own pieces, without those of the statements inside it. */
const ownPieces = (statement: Piece): Piece[] =>
  piecesOf(statement, (piece) => piece === statement || !isStatement(piece)).filter(
    (piece) => piece === statement || !isStatement(piece),
  );

const rootOf = (piece: Piece): Piece => (piece.kind === "access" ? rootOf(piece.parts[0]) : piece);

function placesIn(pieces: readonly Piece[], source: string): Place[] {
  const variables = new Map(
    Array.from(source.matchAll(/\bvar\s*(<[^>]*>)?\s+(\w+)/g), ([, space = "", name]) => [name, space]),
  );
  return pieces.filter(isExpression).flatMap((piece): Place[] => {
    const type = piece.type?.kind === "pointer" ? piece.type.element : piece.type;
    const root = rootOf(piece);
    const space = root.kind === "use" ? variables.get(root.name) : undefined;
    if (type?.kind !== "scalar" || type.family === "bool" || space === undefined) return [];
    const isLocal = space === "" || space.includes("function");
    return isLocal || /private|workgroup|read_write/.test(space) ? [{ text: textOf(piece), type, isLocal }] : [];
  });
}

function parametersOf(fn: Piece): string[] {
  return fn.parts[1].parts.flatMap((parameter) => {
    const type = textOf(parameter.parts[1]);
    return /^vec/.test(type) ? `${parameter.name}.x` : /^[iuf]32$/.test(type) ? parameter.name : [];
  });
}

export function settingOf(fn: Piece, source: string, touched: ReadonlySet<Span>): Setting {
  const pieces = piecesOf(fn.parts.at(-1) as Piece);
  const statements = pieces.filter(isStatement).map(ownPieces);
  const site = statements.filter((own) => own.some(({ span }) => touched.has(span))).flat();
  const near = placesIn(site, source);
  return { pieces, site, places: near.length > 0 ? near : placesIn(pieces, source), parameters: parametersOf(fn) };
}
