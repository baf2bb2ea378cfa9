import { ModuleParser } from "../parse/declarations.ts";
import type * as Syntax from "../syntax.ts";

/** Parses a text that is less than a module. Each method reads all of it, and throws `SourceError` at a fault. */
export class FragmentParser extends ModuleParser {
  wholeExpression(): Syntax.Expression {
    return this.ending(this.expression(), "the expression");
  }

  wholeStatements(): Syntax.Statement[] {
    const statements: Syntax.Statement[] = [];
    while (!this.at("end")) if (!this.accept(";")) statements.push(this.statement());
    return statements;
  }

  wholeFunction(): Syntax.Fn {
    const attributes = this.attributes();
    if (!this.at("fn")) throw this.expected("'fn'");
    return this.ending(this.function(attributes), "the function");
  }

  private ending<Parsed>(parsed: Parsed, what: string): Parsed {
    if (!this.at("end")) throw this.expected(`the end of ${what}`);
    return parsed;
  }
}
