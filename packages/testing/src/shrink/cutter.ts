/**
 * Cuts WGSL text into pieces, where its Syntax says that they start. A piece's text is its own stretch of the source,
 * with holes for its parts. Only what must change when a part does is written anew: commas, lines and parentheses.
 */
import type { Type } from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";
import { parenthesized } from "@nanoshade/text";
import { Level, loosestOnLeft, loosestOnRight, precedenceOf, type Syntax } from "@nanoshade/wgsl";
import { current, type Kind, NOTHING, Piece, sequence, withHoles } from "./piece.ts";
import { Tokens } from "./tokens.ts";

/** A piece, and the first and the last of the tokens that it stands for. */
interface Cut {
  readonly piece: Piece;
  readonly first: number;
  readonly last: number;
}

type Simple = Syntax.Declaration | Syntax.Assignment | Syntax.SimpleStatement;

const ABSENT: Cut = { piece: NOTHING, first: -1, last: -1 };

const piecesIn = (cuts: readonly Cut[]): Piece[] => cuts.map(({ piece }) => piece);

const braced = (text: string): string => (text ? `{\n  ${text.replaceAll("\n", "\n  ")}\n}` : "{}");

/** The text of an operand, in parentheses if whatever stands there now needs them. */
function operandText(text: string, operand: Piece, loosest: (operator: string | undefined) => number): string {
  const { kind, name } = current(operand);
  if (kind === "binary") return parenthesized(text, precedenceOf(name).own, loosest(name));
  return parenthesized(text, kind === "unary" ? Level.Unary : Level.Primary, loosest(undefined));
}

/** In `f(a < b, c > d)`, the comparisons would be read as a template list. */
function list(items: readonly Piece[]): Piece {
  const mayOpenTemplate = (text: string, i: number): boolean =>
    items.length > 1 && current(items[i]).kind === "binary" && text.includes(" < ");
  return new Piece("list", "", items, (texts) =>
    texts
      .map((text, i) => (mayOpenTemplate(text, i) ? `(${text})` : text))
      .filter(Boolean)
      .join(", "),
  );
}

class Cutter {
  private readonly tokens: Tokens;
  private readonly types: ReadonlyMap<Span, Type>;

  constructor(source: string, types: ReadonlyMap<Span, Type>) {
    this.tokens = new Tokens(source);
    this.types = types;
  }

  module({ declarations, assertions }: Syntax.Module): Piece {
    const asserted = assertions.map((node) => {
      const condition = this.expression(node);
      return this.cut("fixed", "", condition.first - 1, condition.last + 1, [condition]);
    });
    return sequence(piecesIn([...this.directives(), ...declarations.map((node) => this.global(node)), ...asserted]));
  }

  /** The tokens from one position to another, and as many more on either side as its parts take. */
  private cut(kind: Kind, name: string, from: number, to: number, parts: readonly Cut[] = []): Cut {
    const first = Math.min(from, parts.find((part) => part !== ABSENT)?.first ?? from);
    const gaps: string[] = [];
    let reached = first - 1;
    const gapUpTo = (next: number): string => {
      const text = this.tokens.between(reached, next);
      return reached < first ? text.trimStart() : text;
    };
    for (const part of parts) {
      gaps.push(part === ABSENT ? "" : gapUpTo(part.first));
      reached = Math.max(reached, part.last);
    }
    const last = Math.max(to, reached);
    gaps.push(gapUpTo(last + 1).trimEnd());
    return { piece: new Piece(kind, name, piecesIn(parts), withHoles(gaps)), first, last };
  }

  /** A part that can be left out, with the `count` tokens that lead it in. */
  private optional(name: string, count: number, part: Cut | undefined): Cut {
    return part ? this.cut("optional", name, part.first - count, part.last, [part]) : ABSENT;
  }

  /** What is inside the brackets that open at a position. */
  private listAt(opener: number, items: readonly Piece[]): Cut {
    return { piece: list(items), first: opener + 1, last: this.tokens.closerOf(opener) - 1 };
  }

  /** The braces that open at a position, with an item to a line. */
  private linesAt(opener: number, items: readonly Cut[]): Cut {
    const piece = new Piece("fixed", "", [sequence(piecesIn(items))], ([text]) => braced(text));
    return { piece, first: opener, last: this.tokens.closerOf(opener) };
  }

  private semicolonFrom(position: number): number {
    return this.tokens.kinds.indexOf(";", position);
  }

  private directives(): Cut[] {
    const { kinds } = this.tokens;
    const found: Cut[] = [];
    for (let first = 0; ["enable", "requires", "diagnostic"].includes(kinds[first]); ) {
      const last = this.semicolonFrom(first);
      const names: Piece[] = [];
      for (let i = first + 1; kinds[first] !== "diagnostic" && i < last; i += 2)
        names.push(this.cut("optional", "", i, i).piece);
      const parts = names.length > 1 ? [{ piece: list(names), first: first + 1, last: last - 1 }] : [];
      found.push(this.cut("fixed", "", first, last, parts));
      first = last + 1;
    }
    return found;
  }

  private global(node: Syntax.GlobalDeclaration): Cut {
    const { text: name, span } = node.name;
    const at = this.tokens.at(span);
    switch (node.kind) {
      case "alias":
        return this.cut("declaration", name, at - 1, this.semicolonFrom(at), [this.expression(node.type)]);
      case "struct":
        return this.cut("struct", name, at - 1, this.tokens.closerOf(at + 1), [this.typedNames(at + 1, node.members)]);
      case "fn": {
        const { attributes, returnAttributes, returnType, body } = node;
        const parameters = this.typedNames(at + 1, node.parameters);
        const arrow = parameters.last + 2;
        const result = returnType
          ? this.cut("optional", "->", arrow, arrow, [this.attributes(returnAttributes), this.expression(returnType)])
          : ABSENT;
        return this.cut("function", name, at - 1, at, [
          this.attributes(attributes),
          parameters,
          result,
          this.block(body),
        ]);
      }
      default:
        return this.statement(node);
    }
  }

  private typedNames(opener: number, items: readonly Syntax.TypedName[]): Cut {
    const each = items.map(({ attributes, name, type }) => {
      const at = this.tokens.at(name.span);
      return this.cut("fixed", name.text, at, at, [this.attributes(attributes), this.expression(type)]);
    });
    return this.listAt(opener, piecesIn(each));
  }

  private attributes(attributes: readonly Syntax.Attribute[]): Cut {
    if (attributes.length === 0) return ABSENT;
    const each = attributes.map(({ text, args, span }) => {
      const at = this.tokens.at(span);
      if (args.length === 0) return this.cut("optional", "@", at - 1, at);
      const parts = text === "diagnostic" ? [] : [this.listAt(at + 1, this.expressions(args))];
      return this.cut("optional", "@", at - 1, this.tokens.closerOf(at + 1), parts);
    });
    return this.cut("fixed", "@", each[0].first, each[0].last, each);
  }

  private block({ attributes, statements, span }: Syntax.Block, ...more: Cut[]): Cut {
    const opener = this.tokens.at(span);
    const before = this.attributes(attributes);
    const body = sequence(piecesIn([...statements.map((statement) => this.statement(statement)), ...more]));
    return {
      piece: new Piece("fixed", "{", [before.piece, body], ([marks, text]) => (marks && `${marks} `) + braced(text)),
      first: before === ABSENT ? opener : before.first,
      last: this.tokens.closerOf(opener),
    };
  }

  /** `end` is given in the header of a `for` loop, where a statement has no semicolon of its own. */
  private statement(node: Syntax.Statement, end?: number): Cut {
    const first = this.tokens.at(node.span);
    const cut = this.compound(node, first, end) ?? this.simple(node as Simple, first, end ?? this.semicolonFrom(first));
    cut.piece.span = node.span;
    return cut;
  }

  private simple(node: Simple, first: number, last: number): Cut {
    const given = (part: Syntax.Expression | undefined): Cut | undefined => part && this.expression(part);
    if ("name" in node) {
      const rest = [this.optional(":", 1, given(node.type)), this.optional("=", 1, given(node.initializer))];
      return this.cut("declaration", node.name.text, first, last, [this.attributes(node.attributes), ...rest]);
    }
    const value = given(node.value);
    if (node.kind === "return") return this.cut("return", "", first, last, [this.optional("", 0, value)]);
    if (node.kind !== "assignment") return this.cut("statement", "", first, last, value && [value]);
    const target = node.target ? [this.expression(node.target)] : [];
    if (!value) return this.cut("statement", "", first, last, target);
    const operator = node.operator === "=" ? ABSENT : this.cut("optional", "", value.first - 2, value.first - 2);
    return this.cut("statement", node.target ? "assignment" : "", first, last, [...target, operator, value]);
  }

  /** A statement that ends in a brace or starts with an added keyword, and nothing for any other. */
  private compound(node: Syntax.Statement, first: number, end: number | undefined): Cut | undefined {
    const statement = (name: string, ...parts: Cut[]): Cut => this.cut("statement", name, first, first, parts);
    switch (node.kind) {
      case "block":
        return statement("{", this.block(node));
      case "if": {
        const { attributes, condition, accept, reject } = node;
        const other = this.optional(
          "",
          1,
          reject && (reject.kind === "if" ? this.statement(reject) : this.block(reject)),
        );
        return statement("", this.attributes(attributes), this.expression(condition), this.block(accept), other);
      }
      case "switch": {
        const { attributes, selector, bodyAttributes } = node;
        const cases = node.cases.map((each) => this.case(each));
        const body = this.linesAt(cases[0].first - 1, cases);
        return statement(
          "",
          this.attributes(attributes),
          this.expression(selector),
          this.attributes(bodyAttributes),
          body,
        );
      }
      case "loop": {
        const last = node.continuing && this.block(node.continuing);
        const continuing = last ? [this.cut("fixed", "", last.first - 1, last.last, [last])] : [];
        return statement("", this.attributes(node.attributes), this.block(node.body, ...continuing));
      }
      case "for": {
        const { attributes, initializer, condition, update, body } = node;
        const start = initializer && this.statement(initializer, this.semicolonFrom(first) - 1);
        const step = update && this.statement(update, this.tokens.closerOf(first + 1) - 1);
        const test = this.optional("", 0, condition && this.expression(condition));
        const header = [this.optional("for", 0, start), test, this.optional("for", 0, step)];
        return statement("for", this.attributes(attributes), ...header, this.block(body));
      }
      case "extended": {
        // An operand may lose its parentheses, and must not then touch the keyword.
        if (node.args.length > 0) this.tokens.spaceOut(first);
        const operands = node.args.map((arg) => this.expression(arg));
        if (node.body) return statement("", ...operands, this.block(node.body));
        return this.cut("statement", "", first, end ?? this.semicolonFrom(first), operands);
      }
      default:
        return undefined;
    }
  }

  private case({ selectors, body, span }: Syntax.Case): Cut {
    const { kinds } = this.tokens;
    const [first, block] = [this.tokens.at(span), this.block(body)];
    const labels = {
      piece: list(
        selectors.map((each) => (each ? this.expression(each).piece : new Piece("fixed", "", [], () => "default"))),
      ),
      first: kinds[first] === "case" ? first + 1 : first,
      last: block.first - (kinds[block.first - 1] === ":" ? 2 : 1),
    };
    return this.cut("fixed", "", first, first, [labels, block]);
  }

  private expressions(nodes: readonly Syntax.Expression[]): Piece[] {
    return nodes.map((node) => this.expression(node).piece);
  }

  /** It takes in the parentheses around it, but its text has none: its parent gives them back where they are needed. */
  private expression(node: Syntax.Expression): Cut {
    const { tokens } = this;
    const isNamed = node.kind === "name" || node.kind === "call";
    let { piece, first, last } = isNamed ? this.named(node) : this.operation(node);
    piece.type = this.types.get(node.span);
    piece.span = node.span;
    while (tokens.kinds[first - 1] === "(" && tokens.closerOf(first - 1) === last + 1)
      [first, last] = [first - 1, last + 1];
    return { piece, first, last };
  }

  private named({ kind, text, args, template, span }: Syntax.Expression): Cut {
    const first = this.tokens.at(span);
    const parts: Cut[] = [];
    let last = first;
    const addList = (items: readonly Piece[]): void => {
      parts.push(this.listAt(last + 1, items));
      last = this.tokens.closerOf(last + 1);
    };
    const templated = (item: Piece): Piece =>
      new Piece("fixed", "", [item], ([inner]) => operandText(inner, item, () => Level.Unary));
    if (template) addList(this.expressions(template).map(templated));
    if (kind === "call") addList(this.expressions(args));
    return this.cut(kind === "call" ? "call" : "use", text, first, last, parts);
  }

  private operation({ kind, text, args, span }: Syntax.Expression): Cut {
    const start = this.tokens.at(span);
    if (args.length === 0) return this.cut("literal", text, start, start);
    const parts = args.map((arg) => this.expression(arg));
    const next = parts[0].last + 1;
    if (kind === "binary") this.tokens.spaceOut(next);
    const end = kind === "member" ? next + 1 : kind === "index" ? this.tokens.closerOf(next) : start;
    const { piece, first, last } = this.cut(
      kind === "unary" || kind === "binary" ? kind : "access",
      text,
      start,
      end,
      parts,
    );
    const layout: Piece["layout"] = ([left, right], operands) => {
      if (kind !== "binary")
        return piece.layout([operandText(left, operands[0], () => Level.Primary), right], operands);
      const onLeft = operandText(left, operands[0], (inner) => loosestOnLeft(text, inner));
      return piece.layout([onLeft, operandText(right, operands[1], (inner) => loosestOnRight(text, inner))], operands);
    };
    return { piece: new Piece(piece.kind, text, piece.parts, layout), first, last };
  }
}

/** `types` gives those of expressions, by their spans. */
export function cutIntoPieces(syntax: Syntax.Module, source: string, types: ReadonlyMap<Span, Type>): Piece {
  return new Cutter(source, types).module(syntax);
}
