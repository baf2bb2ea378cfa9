import type { Span } from "@nanoshade/pipeline";
import { spanOfToken, type Token } from "@nanoshade/text";
import type * as Syntax from "../syntax.ts";
import { DeclarationParser } from "./declarations.ts";
import { NONE } from "./expressions.ts";

export class StatementParser extends DeclarationParser {
  protected block(): Syntax.Block {
    const opening = this.token;
    const statements: Syntax.Statement[] = [];
    this.descend("statements");
    this.expect("{");
    while (!this.closes(opening)) statements.push(this.statement());
    this.depth--;
    return { kind: "block", statements, span: this.spanFrom(opening.start) };
  }

  private closes(opening: Token): boolean {
    if (this.kind === "end") throw this.error("this '{' is never closed", spanOfToken(opening));
    return this.accept("}");
  }

  private statement(): Syntax.Statement {
    const { kind } = this;
    switch (kind) {
      case "name":
      case "type":
        return this.simpleStatement();
      case "{":
        return this.block();
      case "if":
        return this.ifStatement();
      case "for":
      case "while":
      case "do":
        return this.loop(kind);
      case "switch":
        return this.switchStatement();
      case "return":
      case "break":
      case "continue":
      case "discard":
        return this.jump(kind);
      case "case":
      case "default":
        throw this.error(`'${kind}' can stand only directly inside a switch`);
      case "else":
        throw this.error("this 'else' follows no 'if'");
      case "[":
        this.skipHints();
        return this.statement();
      default:
        return this.simpleStatement();
    }
  }

  /** Hints such as `[[unroll]]` change nothing that a shader computes. */
  private skipHints(): void {
    if (this.version < 450) throw this.expected("a statement");
    this.advance();
    this.expect("[");
    do this.assignment();
    while (this.accept(","));
    this.expect("]");
    this.expect("]");
    if (!["if", "switch", "for", "while", "do"].includes(this.kind)) throw this.expected("a branch or a loop");
  }

  /** The body of a branch or a loop, which counts as one level with or without braces. */
  private body(): Syntax.Statement {
    if (this.kind === "{") return this.block();
    this.descend("statements");
    const statement = this.statement();
    this.depth--;
    return statement;
  }

  /** A declaration, an expression or nothing, and then a `;`. */
  private simpleStatement(): Syntax.Statement {
    const { kind } = this;
    const { start } = this.token;
    if (kind === "precision") return this.defaultPrecision();
    if (kind === "qualifier" || kind === "struct") return this.local(start, this.qualifiers(), this.type());
    if (this.accept(";")) return { kind: "empty", value: undefined, span: this.spanFrom(start) };
    const head = kind === "name" || kind === "type" ? this.head("a name") : undefined;
    if (head && (this.at("name") || (head.isKeyword && !this.at("(")))) return this.local(start, NONE, head);
    if (head?.text === "debugPrintfEXT" && this.directives.extensions.has("GL_EXT_debug_printf"))
      return this.debugPrintf(head.span);
    const value = this.expression(head);
    const span = this.spanFrom(start);
    this.expect(";");
    return { kind: "expression", value, span };
  }

  /** It prints only under Vulkan's validation layers, so what is left of it is the effects of its arguments. */
  private debugPrintf(span: Span): Syntax.SimpleStatement {
    this.directives.warn("'debugPrintfEXT' prints nothing once it is translated", span);
    this.expect("(");
    if (!this.accept("string")) throw this.expected("a string");
    const value = this.accept(",") ? this.expression() : undefined;
    this.expect(")");
    this.expect(";");
    return { kind: value ? "expression" : "empty", value, span };
  }

  private local(
    start: number,
    qualifiers: readonly Syntax.Qualifier[],
    type: Syntax.TypeSpecifier,
  ): Syntax.Declaration {
    const name = this.firstName(type);
    if (name && this.at("("))
      throw this.error("a function cannot be declared inside another: is a '}' or a '=' missing?", name.span);
    return this.variables(start, qualifiers, type, name);
  }

  private jump(kind: "return" | "break" | "continue" | "discard"): Syntax.SimpleStatement {
    const { start } = this.token;
    this.advance();
    const value = kind === "return" && !this.at(";") && !this.at("}") ? this.expression() : undefined;
    const span = this.spanFrom(start);
    this.expect(";");
    return { kind, value, span };
  }

  private parenthesized(): Syntax.Expression {
    this.expect("(");
    const inner = this.expression();
    this.expect(")");
    return inner;
  }

  private ifStatement(): Syntax.If {
    const span = spanOfToken(this.token);
    this.advance();
    const condition = this.parenthesized();
    const accept = this.body();
    return { kind: "if", condition, accept, reject: this.accept("else") ? this.body() : undefined, span };
  }

  private switchStatement(): Syntax.Switch {
    const span = spanOfToken(this.token);
    this.advance();
    const selector = this.parenthesized();
    const opening = this.token;
    const body: (Syntax.Statement | Syntax.Label)[] = [];
    this.descend("statements");
    this.expect("{");
    while (!this.closes(opening)) {
      if (this.at("case") || this.at("default")) body.push(this.label());
      else if (body.length > 0) body.push(this.statement());
      else throw this.expected("'case' or 'default'");
    }
    this.depth--;
    const last = body.at(-1);
    if (last?.kind === "label" && (this.version === 300 || this.version === 460))
      throw this.error("the last label of a switch needs a statement: add 'break;'", last.span);
    return { kind: "switch", selector, body, span };
  }

  private label(): Syntax.Label {
    const { start } = this.token;
    const value = this.advance() === "case" ? this.expression() : undefined;
    const span = this.spanFrom(start);
    this.expect(":");
    return { kind: "label", value, span };
  }

  private loop(kind: Syntax.Loop["kind"]): Syntax.Loop {
    const span = spanOfToken(this.token);
    this.advance();
    if (kind === "do") {
      const body = this.body();
      this.expect("while");
      const condition = this.parenthesized();
      this.expect(";");
      return { kind, initializer: undefined, condition, update: undefined, body, span };
    }
    const isFor = kind === "for";
    this.expect("(");
    const initializer = isFor && !this.accept(";") ? this.simpleStatement() : undefined;
    const condition = isFor && this.at(";") ? undefined : this.condition();
    if (isFor) this.expect(";");
    const update = isFor && !this.at(")") ? this.expression() : undefined;
    this.expect(")");
    return { kind, initializer, condition, update, body: this.body(), span };
  }

  private condition(): Syntax.Expression | Syntax.Declaration {
    const { start } = this.token;
    const qualifiers = this.qualifiers();
    const type = qualifiers.length > 0 || this.at("name") || this.at("type") ? this.head("a type") : undefined;
    if (!type || (qualifiers.length === 0 && !this.at("name"))) return this.expression(type);
    const name = this.name("a name");
    this.expect("=");
    const declarators = [{ name, sizes: NONE, initializer: this.initializer() }];
    return { kind: "declaration", qualifiers, type, declarators, span: this.spanFrom(start) };
  }
}
