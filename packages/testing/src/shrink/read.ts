/** Turns WGSL into pieces. It works from Syntax, so the spelling is kept and the module need not be valid. */

import { type Tree, type Type, walk } from "@nanoshade/ir";
import { CompileError, PassError, pipeline, type Span } from "@nanoshade/pipeline";
import type { Syntax } from "@nanoshade/wgsl";
import { type Dialect, PLAIN_WGSL } from "../dialect.ts";
import { cutIntoPieces } from "./cutter.ts";
import { isStatement, type Piece, piecesOf } from "./piece.ts";

/** The checked module's nodes keep the spans of their syntax. A load comes after its pointer, and so has the last word. */
function typesBySpan(syntax: Syntax.Module, { typecheck }: Dialect): Map<Span, Type> {
  const types = new Map<Span, Type>();
  let tree: Tree;
  try {
    tree = pipeline(typecheck).run(syntax).output;
  } catch (error) {
    // The checker's own crash may be the very fault that is being shrunk.
    if (error instanceof CompileError || error instanceof PassError) return types;
    throw error;
  }
  const initializers = [...tree.globals, ...tree.overrides].flatMap(({ initializer }) => initializer ?? []);
  for (const root of [...tree.functions.map(({ body }) => body), ...initializers]) {
    walk(root, ({ type, span }) => type.kind !== "void" && types.set(span, type));
  }
  return types;
}

const parse = (source: string, dialect: Dialect): Syntax.Module => pipeline(dialect.parse).run(source).output;

export function isGrammatical(source: string, dialect = PLAIN_WGSL): boolean {
  try {
    parse(source, dialect);
    return true;
  } catch (error) {
    if (error instanceof CompileError) return false;
    throw error;
  }
}

/** Throws `CompileError` if the text cannot be parsed. */
export function readPieces(source: string, dialect = PLAIN_WGSL): Piece {
  const syntax = parse(source, dialect);
  return cutIntoPieces(syntax, source, typesBySpan(syntax, dialect));
}

/** The statements in a module's functions, at any depth. The parts of a `for` header count, and bare blocks do not. */
export function countStatements(source: string): number {
  const functions = cutIntoPieces(parse(source, PLAIN_WGSL), source, new Map()).parts.filter(
    ({ kind }) => kind === "function",
  );
  return functions.flatMap((fn) => piecesOf(fn)).filter((piece) => isStatement(piece) && piece.name !== "{").length;
}
