import type { Operation } from "@nanoshade/extend";
import { ModuleParser } from "../parse/declarations.ts";
import type * as Syntax from "../syntax.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** After one of these, a word at the start of a statement is the name of a variable. */
const AFTER_A_TARGET = /^(\.|\[|\+\+|--|([-+*/%&|^]|<<|>>)?=)$/;

/** Parses statements that start with an added keyword, and attributes on a `var`. All else that is added is a call. */
abstract class ExtendedParser extends ModuleParser {
  protected abstract readonly vocabulary: Vocabulary;

  protected override statement(attributes = this.attributes()): Syntax.Statement {
    if (attributes.length > 0 && this.at("var")) {
      const declaration = this.declaration(attributes);
      this.expect(";");
      return declaration;
    }
    if (attributes.length > 0 || !this.keyword()?.hasBlock) return super.statement(attributes);
    return { ...this.heading(), body: this.block() };
  }

  protected override initializer(): Syntax.Statement {
    const attributes = this.attributes();
    if (attributes.length === 0) return super.initializer();
    if (!this.at("var")) throw this.error("this statement cannot have attributes", attributes[0].span);
    return this.declaration(attributes);
  }

  protected override update(): Syntax.Statement {
    const operation = this.keyword();
    if (operation?.hasBlock) throw this.error(`'${operation.name}' cannot stand in the header of a 'for' loop`);
    return operation ? this.heading() : super.update();
  }

  protected override function(attributes: readonly Syntax.Attribute[]): Syntax.Fn {
    const fn = super.function(attributes);
    const { text, span } = fn.name;
    if (!this.vocabulary.operations.get(text)?.isKeyword) return fn;
    throw this.error(`'${text}' starts a statement in this language, so it cannot name a function`, span);
  }

  private keyword(): Operation | undefined {
    const operation = this.vocabulary.operations.get(this.text);
    return operation?.isKeyword && !AFTER_A_TARGET.test(this.peek(1).kind) ? operation : undefined;
  }

  private heading(): Syntax.Extended {
    const first = this.position;
    const text = this.advance();
    const args: Syntax.Expression[] = [];
    if (!this.at(";") && !this.at("{") && !this.at(")") && !this.at("@")) {
      do args.push(this.expression());
      while (this.accept(","));
    }
    return { kind: "extended", text, args, body: undefined, span: this.spanFrom(first) };
  }
}

export const parserFor = (vocabulary: Vocabulary): typeof ModuleParser =>
  class extends ExtendedParser {
    protected readonly vocabulary = vocabulary;
  };
