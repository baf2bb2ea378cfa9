/** Changes the names in Syntax, with WGSL's rules of scope. */

import type { Span } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";

export interface Renaming {
  /** For a name that is no local's. `locals` counts those in scope by their names. */
  outer(text: string, span: Span, locals: ReadonlyMap<string, number>): string;
  /** For a local or a parameter, where it is declared and where it is used. */
  local?(text: string): string;
}

/** The arguments of these are fixed words, not names. */
const WORDED_ATTRIBUTES = ["builtin", "interpolate", "diagnostic"];

export class Renamer {
  private readonly renaming: Renaming;
  private readonly locals = new Map<string, number>();
  private readonly stack: string[] = [];

  constructor(renaming: Renaming) {
    this.renaming = renaming;
  }

  /** The declaration under a new name, with the names in it changed. */
  global(syntax: Syntax.GlobalDeclaration, text: string): Syntax.GlobalDeclaration {
    const name = { ...syntax.name, text };
    if (syntax.kind === "alias") return { ...syntax, name, type: this.expression(syntax.type) };
    if (syntax.kind === "struct") return { ...syntax, name, members: syntax.members.map((each) => this.typed(each)) };
    if (syntax.kind !== "fn") return { ...this.declaration(syntax), name };
    const attributes = this.attributes(syntax.attributes);
    const typed = syntax.parameters.map((each) => this.typed(each));
    const returnAttributes = this.attributes(syntax.returnAttributes);
    const returnType = this.optional(syntax.returnType);
    return this.scoped(() => {
      const parameters = typed.map((each) => ({ ...each, name: this.declare(each.name) }));
      return { ...syntax, name, attributes, parameters, returnAttributes, returnType, body: this.block(syntax.body) };
    });
  }

  expression(syntax: Syntax.Expression): Syntax.Expression {
    const { kind, span } = syntax;
    const text = kind === "name" || kind === "call" ? this.use(syntax.text, span) : syntax.text;
    const template = syntax.template && this.expressions(syntax.template);
    return { kind, text, args: this.expressions(syntax.args), template, span };
  }

  private use(text: string, span: Span): string {
    const { renaming, locals } = this;
    return locals.get(text) ? (renaming.local?.(text) ?? text) : renaming.outer(text, span, locals);
  }

  private declare({ text, span }: Syntax.Name): Syntax.Name {
    this.stack.push(text);
    this.locals.set(text, (this.locals.get(text) ?? 0) + 1);
    return { text: this.use(text, span), span };
  }

  private scoped<Result>(work: () => Result): Result {
    const { length } = this.stack;
    const result = work();
    for (const text of this.stack.splice(length)) this.locals.set(text, (this.locals.get(text) as number) - 1);
    return result;
  }

  private expressions(list: readonly Syntax.Expression[]): Syntax.Expression[] {
    return list.map((each) => this.expression(each));
  }

  private optional(syntax: Syntax.Expression | undefined): Syntax.Expression | undefined {
    return syntax && this.expression(syntax);
  }

  private attributes(list: readonly Syntax.Attribute[]): Syntax.Attribute[] {
    return list.map((each) =>
      WORDED_ATTRIBUTES.includes(each.text) ? each : { ...each, args: this.expressions(each.args) },
    );
  }

  private typed({ attributes, name, type }: Syntax.TypedName): Syntax.TypedName {
    return { attributes: this.attributes(attributes), name, type: this.expression(type) };
  }

  private declaration(syntax: Syntax.Declaration): Syntax.Declaration {
    return {
      ...syntax,
      attributes: this.attributes(syntax.attributes),
      template: syntax.template && this.expressions(syntax.template),
      type: this.optional(syntax.type),
      initializer: this.optional(syntax.initializer),
    };
  }

  /** What it declares stays in scope. */
  private openBlock(syntax: Syntax.Block): Syntax.Block {
    return { ...syntax, statements: syntax.statements.map((each) => this.statement(each)) };
  }

  private block(syntax: Syntax.Block): Syntax.Block {
    return this.scoped(() => this.openBlock(syntax));
  }

  private statement(syntax: Syntax.Statement): Syntax.Statement {
    switch (syntax.kind) {
      case "var":
      case "let":
      case "const":
      case "override":
        return { ...this.declaration(syntax), name: this.declare(syntax.name) };
      case "block":
        return this.block(syntax);
      case "assignment":
        return { ...syntax, target: this.optional(syntax.target), value: this.optional(syntax.value) };
      case "if":
        return {
          ...syntax,
          condition: this.expression(syntax.condition),
          accept: this.block(syntax.accept),
          reject: syntax.reject && (this.statement(syntax.reject) as Syntax.Block | Syntax.If),
        };
      case "switch":
        return {
          ...syntax,
          selector: this.expression(syntax.selector),
          cases: syntax.cases.map(({ selectors, body, span }) => ({
            selectors: selectors.map((each) => this.optional(each)),
            body: this.block(body),
            span,
          })),
        };
      case "loop":
        return this.scoped(() => ({
          ...syntax,
          body: this.openBlock(syntax.body),
          continuing: syntax.continuing && this.block(syntax.continuing),
        }));
      case "for":
        return this.scoped(() => ({
          ...syntax,
          initializer: syntax.initializer && this.statement(syntax.initializer),
          condition: this.optional(syntax.condition),
          update: syntax.update && this.statement(syntax.update),
          body: this.block(syntax.body),
        }));
      case "extended":
        return { ...syntax, args: this.expressions(syntax.args), body: syntax.body && this.block(syntax.body) };
      default:
        return { ...syntax, value: this.optional(syntax.value) };
    }
  }
}
