/** A WGSL module as nested pieces of text, any of which can be left out or replaced, and put back. */
import type { Type } from "@nanoshade/ir";
import { NO_SPAN, type Span } from "@nanoshade/pipeline";

/**
 * - A `sequence` holds declarations, statements or cases, a line each, and a `list` holds items between commas.
 * - An `optional` piece can be left out by itself: an attribute, an `else`, an initializer.
 * - A `use` is an expression that names something, and `call` one that also has a list of arguments.
 */
export type Kind =
  | "sequence"
  | "list"
  | "optional"
  | "fixed"
  | "function"
  | "struct"
  | "declaration"
  | "return"
  | "statement"
  | "literal"
  | "use"
  | "call"
  | "unary"
  | "binary"
  | "access";

export class Piece {
  readonly kind: Kind;
  /** What it declares or uses, or its operator. */
  readonly name: string;
  readonly parts: readonly Piece[];
  readonly layout: (texts: string[], parts: readonly Piece[]) => string;
  /** The type of an expression, if the module has no errors. */
  type: Type | undefined = undefined;
  /** That of its syntax, for an expression or a statement. */
  span: Span = NO_SPAN;
  /** What stands in its place. */
  standIn: Piece | undefined = undefined;

  constructor(kind: Kind, name: string, parts: readonly Piece[], layout: Piece["layout"]) {
    this.kind = kind;
    this.name = name;
    this.parts = parts;
    this.layout = layout;
  }
}

export const literal = (text: string): Piece => new Piece("literal", text, [], () => text);

export const NOTHING: Piece = new Piece("fixed", "", [], () => "");

export const sequence = (parts: readonly Piece[]): Piece =>
  new Piece("sequence", "", parts, (texts) => texts.filter(Boolean).join("\n"));

/** A layout that puts the text of each part after its gap. There is one more gap than there are parts. */
export function withHoles(gaps: readonly string[]): Piece["layout"] {
  return (texts) => {
    let text = "";
    for (let i = 0; i < gaps.length - 1; i++) {
      const gap = text === "" ? gaps[i].trimStart() : gaps[i];
      // A part that is left out takes with it the blank before it, unless it is the `+` of `+=`.
      text += texts[i] === "" && gaps[i + 1][0] !== "=" ? gap.trimEnd() : gap + texts[i];
    }
    return text + gaps[gaps.length - 1];
  };
}

export function letDeclaration(name: string, value: Piece): Piece {
  const initializer = new Piece("optional", "=", [value], withHoles(["= ", ""]));
  return new Piece("declaration", name, [initializer], withHoles([`let ${name} `, ";"]));
}

export function current(piece: Piece): Piece {
  let found = piece;
  while (found.standIn) found = found.standIn;
  return found;
}

export function textOf(original: Piece): string {
  const { layout, parts } = current(original);
  return layout(parts.map(textOf), parts);
}

/** The pieces that are there now, each before its parts. */
export function piecesOf(root: Piece, descends: (piece: Piece) => boolean = () => true): Piece[] {
  const found: Piece[] = [];
  const pending = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const piece = current(next);
    if (piece === NOTHING) continue;
    found.push(piece);
    if (descends(piece)) for (let i = piece.parts.length; i-- > 0; ) pending.push(piece.parts[i]);
  }
  return found;
}

const EXPRESSIONS = new Set<Kind>(["literal", "use", "call", "unary", "binary", "access"]);

export const isExpression = ({ kind }: Piece): boolean => EXPRESSIONS.has(kind);

export const isStatement = ({ kind }: Piece): boolean =>
  kind === "statement" || kind === "return" || kind === "declaration";

/** How often each name is used. */
export function usesIn(roots: readonly Piece[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const root of roots) {
    for (const { kind, name } of piecesOf(root)) {
      if (kind === "use" || kind === "call") uses.set(name, (uses.get(name) ?? 0) + 1);
    }
  }
  return uses;
}

/** Every step of shrinking lowers this, so shrinking ends. */
export function weightOf(original: Piece): number {
  const piece = current(original);
  const { kind, name, parts } = piece;
  if (kind === "literal") return /^([01](\.0)?[iufh]?|true|false)$|\([01]?\)$/.test(name) ? 1 : 2;
  let weight = piece === NOTHING || kind === "sequence" ? 0 : isStatement(piece) ? 6 : 3;
  for (const part of parts) weight += weightOf(part);
  return weight;
}
