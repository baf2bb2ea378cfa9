import { LIMITS } from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { ExpressionParser } from "./expressions.ts";
import { USE_WESL } from "./lexer.ts";

type Attributes = readonly Syntax.Attribute[];

const NONE: readonly never[] = [];
const ASSIGNMENTS = new Set(["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="]);

/** Parses statements, and the attributes and declarations that also stand at module scope. */
export class StatementParser extends ExpressionParser {
  protected depth = 0;

  protected attributes(): Attributes {
    if (this.kind !== "@") return NONE;
    const attributes: Syntax.Attribute[] = [];
    while (this.accept("@")) attributes.push(this.attribute());
    return attributes;
  }

  /** What follows an `@`. */
  protected attribute(): Syntax.Attribute {
    const first = this.position;
    if (this.at("diagnostic")) return this.diagnosticControl();
    if (this.at("if")) throw this.error(`WGSL has no '@if', ${USE_WESL}`);
    const text = this.at("const") ? this.advance() : this.identifier("the name of an attribute");
    const hasList = this.accept("(");
    if (hasList && this.at(")")) throw this.expected("an argument");
    return { text, args: hasList ? this.list(")") : NONE, span: this.spanFrom(first) };
  }

  /** Whether what comes next is to stay among its siblings. WESL reads its `@if` here. */
  protected keepsNext(_siblings?: readonly unknown[]): boolean {
    return true;
  }

  /** `diagnostic(severity, rule)` */
  protected diagnosticControl(): Syntax.Attribute {
    const first = this.position;
    const text = this.advance();
    this.expect("(");
    const severity = this.name("a severity");
    this.expect(",");
    let rule = this.name("the name of a diagnostic rule");
    if (this.accept(".")) rule = { ...rule, text: `${rule.text}.${this.identifier("the name of a diagnostic rule")}` };
    this.accept(",");
    this.expect(")");
    const args = [severity, rule].map(
      ({ text, span }): Syntax.Expression => ({ kind: "name", text, args: NONE, template: undefined, span }),
    );
    return { text, args, span: this.spanFrom(first) };
  }

  /** A `var`, `let`, `const` or `override`, without its semicolon. */
  protected declaration(attributes: Attributes): Syntax.Declaration {
    const first = this.position;
    const kind = this.kind as Syntax.Declaration["kind"];
    this.advance();
    const template = kind === "var" ? this.templateList() : undefined;
    const name = this.name("a name");
    const type = this.accept(":") ? this.typeSpecifier() : undefined;
    if ((kind === "let" || kind === "const") && !this.at("="))
      throw this.expected(`'=' and the value of '${name.text}'`);
    const initializer = this.accept("=") ? this.expression() : undefined;
    return { kind, attributes, name, template, type, initializer, span: this.spanFrom(first) };
  }

  /** Catches `float x`, as C and its relatives would declare it. */
  protected rejectCStyleDeclaration(): void {
    if (this.kind !== "identifier" || this.peek(1).kind !== "identifier") return;
    const [type, name] = [this.text, this.peek(1).text];
    const form = this.peek(2).kind === "(" ? `fn ${name}(…)` : `var ${name}: …`;
    throw this.error(`'${type} ${name}' is not WGSL: declarations are written '${form}'`);
  }

  protected block(attributes: Attributes = this.attributes()): Syntax.Block {
    const block = this.openBlock(attributes);
    this.closeBlock();
    return block;
  }

  private nest(): void {
    if (++this.depth <= LIMITS.statementDepth) return;
    const message = `statements and 'else if' clauses nest more than ${LIMITS.statementDepth} deep`;
    throw new SourceError("limit", message, this.here());
  }

  /** Parses `{` and statements, up to something that only a particular kind of block can hold, or its `}`. */
  private openBlock(attributes: Attributes): Syntax.Block & { statements: Syntax.Statement[] } {
    const span = this.here();
    this.nest();
    this.expect("{");
    const statements: Syntax.Statement[] = [];
    for (;;) {
      const isKept = this.keepsNext(statements);
      if (this.kind === "}" || this.kind === "end" || this.kind === "continuing" || this.atBreakIf())
        return { kind: "block", attributes, statements, span };
      if (this.accept(";")) continue;
      const statement = this.statement();
      if (isKept) statements.push(statement);
    }
  }

  private closeBlock(): void {
    if (this.at("continuing")) throw this.error("'continuing' must be the last thing in a 'loop'");
    if (this.atBreakIf()) throw this.error("'break if' must be the last statement of a 'continuing' block");
    this.expect("}");
    this.depth--;
  }

  private atBreakIf(): boolean {
    return this.kind === "break" && this.peek(1).kind === "if";
  }

  protected statement(attributes: Attributes = this.attributes()): Syntax.Statement {
    switch (this.kind) {
      case "if":
        return this.if(attributes);
      case "for":
      case "while":
        return this.for(attributes);
      case "loop":
        return this.loop(attributes);
      case "switch":
        return this.switch(attributes);
      case "{":
        return this.block(attributes);
    }
    if (attributes.length > 0) throw this.error("this statement cannot have attributes", attributes[0].span);
    const statement = this.jump() ?? this.initializer();
    this.expect(";");
    return statement;
  }

  private jump(): Syntax.SimpleStatement | undefined {
    const { kind, position: first } = this;
    const takesValue = kind === "return" || kind === "const_assert";
    if (!takesValue && kind !== "break" && kind !== "continue" && kind !== "discard") return undefined;
    this.advance();
    const value = kind === "const_assert" || (takesValue && !this.at(";")) ? this.expression() : undefined;
    return { kind, value, span: this.spanFrom(first) };
  }

  /** What can start the header of a `for` loop. */
  protected initializer(): Syntax.Statement {
    const { kind } = this;
    return kind === "let" || kind === "var" || kind === "const" ? this.declaration(NONE) : this.update();
  }

  /** What can end the header of a `for` loop: an assignment or a call. */
  protected update(): Syntax.Statement {
    const { kind, position: first } = this;
    if (kind !== "identifier" && kind !== "_" && kind !== "(" && kind !== "*" && kind !== "&") {
      throw kind === "++" || kind === "--"
        ? this.error(`'${kind}' goes after the variable`)
        : this.expected("a statement");
    }
    this.rejectCStyleDeclaration();
    const target = this.accept("_") ? undefined : this.unary();
    const operator = this.kind;
    const counts = operator === "++" || operator === "--";
    if (operator === "=" || (target && (counts || ASSIGNMENTS.has(operator)))) {
      this.advance();
      const value = counts ? undefined : this.expression();
      return { kind: "assignment", operator, target, value, span: this.spanFrom(first) };
    }
    if (target?.kind !== "call" || kind !== "identifier") throw this.expected("'='");
    return { kind: "call", value: target, span: target.span };
  }

  private if(attributes: Attributes): Syntax.If {
    const span = this.here();
    this.advance();
    const condition = this.expression();
    const accept = this.block();
    let reject: Syntax.If["reject"];
    if (this.accept("else")) {
      if (this.at("if")) {
        this.nest();
        reject = this.if(NONE);
        this.depth--;
      } else reject = this.block();
    }
    return { kind: "if", attributes, condition, accept, reject, span };
  }

  private for(attributes: Attributes): Syntax.For {
    const span = this.here();
    let initializer: Syntax.Statement | undefined;
    let condition: Syntax.Expression | undefined;
    let update: Syntax.Statement | undefined;
    if (this.advance() === "while") condition = this.expression();
    else {
      this.expect("(");
      const keepsInitializer = this.keepsNext();
      if (!this.at(";")) initializer = this.initializer();
      this.expect(";");
      if (!this.at(";")) condition = this.expression();
      this.expect(";");
      const keepsUpdate = this.keepsNext();
      if (!this.at(")")) update = this.update();
      this.expect(")");
      if (!keepsInitializer) initializer = undefined;
      if (!keepsUpdate) update = undefined;
    }
    return { kind: "for", attributes, initializer, condition, update, body: this.block(), span };
  }

  private loop(attributes: Attributes): Syntax.Loop {
    const span = this.here();
    this.advance();
    const body = this.openBlock(this.attributes());
    const isKept = this.keepsNext(body.statements);
    const continuing = this.accept("continuing") ? this.continuing() : undefined;
    this.closeBlock();
    return { kind: "loop", attributes, body, continuing: isKept ? continuing : undefined, span };
  }

  private continuing(): Syntax.Block {
    const block = this.openBlock(this.attributes());
    const isKept = this.keepsNext(block.statements);
    const first = this.position;
    if (this.accept("break")) {
      this.expect("if");
      const value = this.expression();
      if (isKept) block.statements.push({ kind: "break-if", value, span: this.spanFrom(first) });
      do this.expect(";");
      while (this.at(";"));
    }
    this.closeBlock();
    return block;
  }

  private switch(attributes: Attributes): Syntax.Switch {
    const span = this.here();
    this.advance();
    const selector = this.expression();
    const bodyAttributes = this.attributes();
    this.expect("{");
    const cases: Syntax.Case[] = [];
    do {
      const isKept = this.keepsNext(cases);
      const clause = this.case();
      if (isKept) cases.push(clause);
    } while (!this.accept("}"));
    return { kind: "switch", attributes, selector, bodyAttributes, cases, span };
  }

  private case(): Syntax.Case {
    const first = this.position;
    const selectors: (Syntax.Expression | undefined)[] = [];
    if (this.accept("default")) selectors.push(undefined);
    else if (this.accept("case")) {
      do selectors.push(this.accept("default") ? undefined : this.expression());
      while (this.accept(",") && !this.at(":") && !this.at("{") && !this.at("@"));
    } else throw this.expected("'case' or 'default'");
    const span = this.spanFrom(first);
    this.accept(":");
    return { selectors, body: this.block(), span };
  }
}
