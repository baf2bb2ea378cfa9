/** Qualifiers, types and variables, which are the same inside and outside functions. */

import { LIMITS } from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import { spanOfToken } from "@nanoshade/text";
import type * as Syntax from "../syntax.ts";
import { ExpressionParser, NONE } from "./expressions.ts";

const PRECISIONS = ["lowp", "mediump", "highp"] as const;

export class DeclarationParser extends ExpressionParser {
  /** How many blocks, branches, loops and structures are around the next token. */
  protected depth = 0;

  protected descend(what: string): void {
    if (++this.depth <= LIMITS.statementDepth) return;
    throw new SourceError(
      "limit",
      `${what} are nested more than ${LIMITS.statementDepth} deep`,
      spanOfToken(this.token),
    );
  }

  protected qualifiers(): readonly Syntax.Qualifier[] {
    if (this.kind !== "qualifier") return NONE;
    const qualifiers: Syntax.Qualifier[] = [];
    while (this.kind === "qualifier") {
      const span = spanOfToken(this.token);
      const text = this.advance();
      qualifiers.push({ text, span, items: text === "layout" ? this.layoutItems() : NONE });
    }
    return qualifiers;
  }

  private layoutItems(): Syntax.LayoutItem[] {
    const items: Syntax.LayoutItem[] = [];
    this.expect("(");
    do {
      const span = spanOfToken(this.token);
      const text = this.token.text === "shared" ? this.advance() : this.identifier("a layout qualifier");
      const value = this.accept("=") ? this.conditional() : undefined;
      if (value && value.kind !== "int" && value.kind !== "uint")
        this.since(450, "expressions in 'layout'", value.span);
      items.push({ text, span, value });
    } while (this.accept(","));
    this.expect(")");
    return items;
  }

  protected type(what = "a type"): Syntax.TypeSpecifier {
    if (this.kind !== "struct") return this.head(what);
    this.advance();
    const text = this.at("{") ? "" : this.identifier("the name of the structure");
    const span = spanOfToken(this.previous);
    return { text, span, members: this.members("a structure"), sizes: this.sizes() };
  }

  protected members(owner: string): Syntax.Declaration[] {
    const members: Syntax.Declaration[] = [];
    this.descend("structures");
    this.expect("{");
    if (this.at("}")) throw this.error(`${owner} needs at least one member`);
    do {
      const { start } = this.token;
      const qualifiers = this.qualifiers();
      const type = this.type(members.length > 0 ? "a type or '}'" : "a type");
      members.push(this.variables(start, qualifiers, type, this.name("the name of a member"), true));
    } while (!this.accept("}"));
    this.depth--;
    return members;
  }

  /** Reads the brackets after a name, and refuses the arrays that the version lacks. */
  protected sizesAfter(span: Span, inner: Syntax.ArraySizes): Syntax.ArraySizes {
    const sizes = this.sizes();
    if (sizes.length + inner.length > 1) this.since(310, "arrays of arrays", span);
    if (this.version === 100 && (sizes.includes(undefined) || inner.includes(undefined)))
      this.since(300, "arrays with no size", span);
    return sizes;
  }

  protected declarator(name: Syntax.Name, type: Syntax.TypeSpecifier): Syntax.Declarator {
    const sizes = this.sizesAfter(name.span, type.sizes);
    if (this.kind !== "=") return { name, sizes, initializer: undefined };
    if (sizes.length > 0) this.since(300, "initializers of arrays");
    this.advance();
    return { name, sizes, initializer: this.initializer() };
  }

  /** The name after a type, unless the declaration ends there. */
  protected firstName(type: Syntax.TypeSpecifier): Syntax.Name | undefined {
    if (type.sizes.length > 0) this.since(300, "the size of an array after its type", type.span);
    if (this.kind === ";") return undefined;
    if (type.members && this.kind !== "name") throw this.expected("';'");
    return this.name("a name");
  }

  /** The rest of a declaration, after its first name. */
  protected variables(
    start: number,
    qualifiers: readonly Syntax.Qualifier[],
    type: Syntax.TypeSpecifier,
    first: Syntax.Name | undefined,
    areMembers = false,
  ): Syntax.Declaration {
    const declarators = first ? [this.declarator(first, type)] : [];
    while (this.accept(",")) declarators.push(this.declarator(this.name("a name"), type));
    const stray = areMembers && declarators.find(({ initializer }) => initializer);
    if (stray) throw this.error("a member cannot have an initializer", stray.name.span);
    const span = this.spanFrom(start);
    this.expect(";");
    return { kind: "declaration", qualifiers, type, declarators, span };
  }

  protected defaultPrecision(): Syntax.DefaultPrecision {
    const { start } = this.token;
    this.advance();
    const precision = PRECISIONS.find((each) => each === this.token.text);
    if (!precision) throw this.expected("'lowp', 'mediump' or 'highp'");
    this.advance();
    const type = this.type();
    const span = this.spanFrom(start);
    this.expect(";");
    return { kind: "precision", precision, type, span };
  }
}
