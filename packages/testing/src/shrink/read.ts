/** Turns WGSL into pieces. It works from Syntax, so the spelling is kept and the module need not be valid. */
import { passes } from "@nanoshade/compiler";
import { type Tree, type Type, walk } from "@nanoshade/ir";
import { CompileError, PassError, pipeline, type Span } from "@nanoshade/pipeline";
import type { Syntax } from "@nanoshade/wgsl";
import { current, isStatement, type Kind, NOTHING, Piece, piecesOf, sequence } from "./piece.ts";

const SUMS = ["+", "-"];
const PRODUCTS = ["*", "/", "%"];
const CHAINS = ["&", "|", "^", "&&", "||"];
const COMPARISONS = ["<", "<=", ">", ">=", "==", "!="];

function standsBare(operator: string, operand: Piece, isLeft: boolean): boolean {
  const { kind, name } = current(operand);
  if (kind !== "binary") return true;
  if (operator === "&&" || operator === "||") return (isLeft && name === operator) || COMPARISONS.includes(name);
  if (COMPARISONS.includes(operator)) return SUMS.includes(name) || PRODUCTS.includes(name);
  if (SUMS.includes(operator)) return PRODUCTS.includes(name) || (isLeft && SUMS.includes(name));
  return isLeft && (PRODUCTS.includes(operator) ? PRODUCTS.includes(name) : name === operator && CHAINS.includes(name));
}

const enclosed = (text: string, isBare: boolean): string => (isBare ? text : `(${text})`);
const isPrimary = (piece: Piece): boolean => !["unary", "binary"].includes(current(piece).kind);
const braced = (text: string): string => (text ? `{\n  ${text.replaceAll("\n", "\n  ")}\n}` : "{}");

const joined = (kind: Kind, name: string, ...parts: (string | Piece)[]): Piece => {
  const pieces = parts.filter((part) => typeof part !== "string");
  return new Piece(kind, name, pieces, (texts) => {
    let next = 0;
    let text = "";
    for (const part of parts) text += typeof part === "string" ? part : texts[next++];
    return text;
  });
};

/** In `f(a < b, c > d)`, the comparisons would be read as a template list. */
function list(items: readonly Piece[]): Piece {
  return new Piece("list", "", items, (texts) =>
    texts
      .map((text, i) =>
        enclosed(text, current(items[i]).kind !== "binary" || !text.includes(" < ") || texts.length < 2),
      )
      .filter(Boolean)
      .join(", "),
  );
}

export const letDeclaration = (name: string, value: Piece): Piece =>
  joined("declaration", name, `let ${name}`, NOTHING, joined("optional", "=", " = ", value), ";");

class Reader {
  private readonly types: ReadonlyMap<Span, Type>;

  constructor(types: ReadonlyMap<Span, Type>) {
    this.types = types;
  }

  module({ enables, requires, diagnostics, declarations, assertions }: Syntax.Module): Piece {
    return sequence([
      ...enables.map(({ text }) => joined("fixed", "", `enable ${text};`)),
      ...requires.map(({ text }) => joined("fixed", "", `requires ${text};`)),
      ...diagnostics.map(({ args }) => joined("fixed", "", `diagnostic(${args.map(({ text }) => text).join(", ")});`)),
      ...declarations.map((declaration) => this.global(declaration)),
      ...assertions.map((assertion) => joined("fixed", "", "const_assert ", this.expression(assertion), ";")),
    ]);
  }

  private global(node: Syntax.GlobalDeclaration): Piece {
    const { text: name } = node.name;
    switch (node.kind) {
      case "alias":
        return joined("declaration", name, `alias ${name} = `, this.expression(node.type), ";");
      case "struct":
        return joined("struct", name, `struct ${name} { `, this.typedNames(node.members), " }");
      case "fn": {
        const { attributes, parameters, returnAttributes, returnType, body } = node;
        const result = returnType
          ? joined("optional", "->", " -> ", this.attributes(returnAttributes), this.expression(returnType))
          : NOTHING;
        const heading = [this.attributes(attributes), `fn ${name}(`, this.typedNames(parameters), ")", result];
        return joined("function", name, ...heading, " ", this.block(body));
      }
      default:
        return this.statement(node);
    }
  }

  private typedNames(items: readonly Syntax.TypedName[]): Piece {
    return list(
      items.map(({ attributes, name, type }) =>
        joined("fixed", name.text, this.attributes(attributes), `${name.text}: `, this.expression(type)),
      ),
    );
  }

  private attributes(attributes: readonly Syntax.Attribute[]): Piece {
    if (attributes.length === 0) return NOTHING;
    const each = attributes.map(({ text, args }) =>
      joined("optional", "@", `@${text}`, ...(args.length > 0 ? ["(", this.list(args), ")"] : []), " "),
    );
    return joined("fixed", "@", ...each);
  }

  private block({ attributes, statements }: Syntax.Block, ...more: Piece[]): Piece {
    const body = sequence([...statements.map((statement) => this.statement(statement)), ...more]);
    return new Piece("fixed", "{", [this.attributes(attributes), body], ([before, text]) => before + braced(text));
  }

  private optional(prefix: string, node: Syntax.Expression | undefined): Piece {
    return node ? joined("optional", prefix.trim(), prefix, this.expression(node)) : NOTHING;
  }

  private statement(node: Syntax.Statement, end = ";"): Piece {
    const piece = this.unplaced(node, end);
    piece.span = node.span;
    return piece;
  }

  private unplaced(node: Syntax.Statement, end: string): Piece {
    switch (node.kind) {
      case "var":
      case "let":
      case "const":
      case "override": {
        const { attributes, kind, template, name, type, initializer } = node;
        const keyword = template ? `${kind}<${template.map(({ text }) => text).join(", ")}>` : kind;
        const rest = [this.optional(": ", type), this.optional(" = ", initializer), end];
        return joined("declaration", name.text, this.attributes(attributes), `${keyword} ${name.text}`, ...rest);
      }
      case "assignment": {
        const target = node.target ? this.expression(node.target) : "_";
        if (!node.value) return joined("statement", "", target, node.operator + end);
        const compound = node.operator.length > 1 ? joined("optional", "", node.operator.slice(0, -1)) : NOTHING;
        return joined(
          "statement",
          node.target ? "assignment" : "",
          target,
          " ",
          compound,
          "= ",
          this.expression(node.value),
          end,
        );
      }
      case "block":
        return joined("statement", "{", this.block(node));
      case "if": {
        const { attributes, condition, accept, reject } = node;
        const other = reject && (reject.kind === "if" ? this.statement(reject) : this.block(reject));
        const rest = [" ", this.block(accept), other ? joined("optional", "", " else ", other) : NOTHING];
        return joined("statement", "", this.attributes(attributes), "if ", this.expression(condition), ...rest);
      }
      case "switch":
        return this.switch(node);
      case "loop": {
        const continuing = node.continuing ? [joined("fixed", "", "continuing ", this.block(node.continuing))] : [];
        return joined("statement", "", this.attributes(node.attributes), "loop ", this.block(node.body, ...continuing));
      }
      case "for":
        return this.for(node);
      case "return":
        return joined("return", "", "return", this.optional(" ", node.value), end);
      default: {
        const keyword = { call: "", "break-if": "break if ", const_assert: "const_assert " }[node.kind as string];
        return joined("statement", "", keyword ?? node.kind, node.value ? this.expression(node.value) : "", end);
      }
    }
  }

  private switch({ attributes, selector, bodyAttributes, cases }: Syntax.Switch): Piece {
    const clauses = cases.map(({ selectors, body }) => {
      const labels = list(selectors.map((each) => (each ? this.expression(each) : joined("fixed", "", "default"))));
      return new Piece("fixed", "", [labels, this.block(body)], ([some, text]) =>
        some === "default" ? `default ${text}` : `case ${some} ${text}`,
      );
    });
    const body = new Piece("fixed", "", [sequence(clauses)], ([text]) => braced(text));
    const heading = [this.attributes(attributes), "switch ", this.expression(selector), " "];
    return joined("statement", "", ...heading, this.attributes(bodyAttributes), body);
  }

  private for({ attributes, initializer, condition, update, body }: Syntax.For): Piece {
    const [start, step] = [initializer, update].map((part) =>
      part ? joined("optional", "for", this.statement(part, "")) : NOTHING,
    );
    const parts = [this.attributes(attributes), start, this.optional("", condition), step, this.block(body)];
    return new Piece("statement", "for", parts, ([before, first, test, next, text]) =>
      test && !first && !next ? `${before}while ${test} ${text}` : `${before}for (${first}; ${test}; ${next}) ${text}`,
    );
  }

  private list(items: readonly Syntax.Expression[]): Piece {
    return list(items.map((item) => this.expression(item)));
  }

  private expression(node: Syntax.Expression): Piece {
    const piece = this.untyped(node);
    piece.type = this.types.get(node.span);
    piece.span = node.span;
    return piece;
  }

  private untyped({ kind, text, args, template }: Syntax.Expression): Piece {
    if (kind === "name" || kind === "call") {
      const operands = template?.map((each) => {
        const operand = this.expression(each);
        return new Piece("fixed", "", [operand], ([inner]) => enclosed(inner, current(operand).kind !== "binary"));
      });
      const head = operands ? [`${text}<`, list(operands), ">"] : [text];
      return kind === "name" ? joined("use", text, ...head) : joined("call", text, ...head, "(", this.list(args), ")");
    }
    const parts = args.map((arg) => this.expression(arg));
    const [first, second] = parts;
    switch (kind) {
      case "unary":
        return new Piece(kind, text, parts, ([operand]) => text + enclosed(operand, isPrimary(first)));
      case "binary":
        return new Piece(kind, text, parts, ([left, right]) =>
          [enclosed(left, standsBare(text, first, true)), text, enclosed(right, standsBare(text, second, false))].join(
            " ",
          ),
        );
      case "member":
        return new Piece("access", text, parts, ([base]) => `${enclosed(base, isPrimary(first))}.${text}`);
      case "index":
        return new Piece("access", "", parts, ([base, index]) => `${enclosed(base, isPrimary(first))}[${index}]`);
      default:
        return joined("literal", text, text);
    }
  }
}

/** The checked module's nodes keep the spans of their syntax. A load comes after its pointer, and so has the last word. */
function typesBySpan(syntax: Syntax.Module): Map<Span, Type> {
  const types = new Map<Span, Type>();
  let tree: Tree;
  try {
    tree = pipeline(passes.typecheck).run(syntax).output;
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

const parse = (source: string): Syntax.Module => pipeline(passes.parse).run(source).output;

export function isGrammatical(source: string): boolean {
  try {
    parse(source);
    return true;
  } catch (error) {
    if (error instanceof CompileError) return false;
    throw error;
  }
}

/** Throws `CompileError` if the text cannot be parsed. */
export function readPieces(source: string): Piece {
  const syntax = parse(source);
  return new Reader(typesBySpan(syntax)).module(syntax);
}

/** The statements in a module's functions, at any depth. The parts of a `for` header count, and bare blocks do not. */
export function countStatements(source: string): number {
  const functions = new Reader(new Map()).module(parse(source)).parts.filter(({ kind }) => kind === "function");
  return functions.flatMap((fn) => piecesOf(fn)).filter((piece) => isStatement(piece) && piece.name !== "{").length;
}
