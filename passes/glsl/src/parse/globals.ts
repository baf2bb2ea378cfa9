/** What stands outside functions. */

import { SourceError, type Span } from "@nanoshade/pipeline";
import { spanOfToken } from "@nanoshade/text";
import type * as Syntax from "../syntax.ts";
import { NONE } from "./expressions.ts";
import { StatementParser } from "./statements.ts";

const MAX_ERRORS = 20;

export class ShaderParser extends StatementParser {
  /** Reads all the tokens. After an error, which `report` is given, it goes on from the next declaration. */
  shader(report: (error: SourceError) => void): { declarations: Syntax.GlobalDeclaration[]; end: Span } {
    const declarations: Syntax.GlobalDeclaration[] = [];
    for (let errors = 0; !this.at("end") && errors < MAX_ERRORS; ) {
      try {
        if (this.version < 460 || !this.accept(";")) declarations.push(this.global());
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        report(error);
        errors++;
        this.skipDeclaration();
      }
    }
    return { declarations, end: spanOfToken(this.previous) };
  }

  private skipDeclaration(): void {
    while (!this.at("end")) {
      const passed = this.advance();
      const startsDeclaration = this.at("type") || this.at("qualifier") || this.at("struct");
      if (this.braces <= 0 && (passed === ";" || passed === "}") && startsDeclaration) break;
    }
    this.braces = 0;
    this.depth = 0;
    this.nesting = 0;
  }

  private global(): Syntax.GlobalDeclaration {
    if (this.at("precision")) return this.defaultPrecision();
    const { start, text } = this.token;
    if (text === "layout") this.since(300, "'layout'");
    const qualifiers = this.qualifiers();
    const isQualified = qualifiers.length > 0;
    if (isQualified && this.at(";")) return this.qualification(start, qualifiers, []);
    const isName = this.at("name");
    const type = this.type(isQualified ? "a type" : "a declaration");
    if (isQualified && isName && type.sizes.length === 0) {
      const name = { text: type.text, span: type.span };
      if (this.at("{")) return this.interfaceBlock(start, qualifiers, name);
      if (this.at(";") || this.at(",")) return this.qualification(start, qualifiers, [name]);
    }
    const name = this.firstName(type);
    return name && this.at("(")
      ? this.fn(start, qualifiers, type, name)
      : this.variables(start, qualifiers, type, name);
  }

  private qualification(
    start: number,
    qualifiers: readonly Syntax.Qualifier[],
    names: Syntax.Name[],
  ): Syntax.Qualification {
    while (this.accept(",")) names.push(this.name("a name"));
    const span = this.spanFrom(start);
    this.expect(";");
    return { kind: "qualification", qualifiers, names, span };
  }

  private interfaceBlock(
    start: number,
    qualifiers: readonly Syntax.Qualifier[],
    name: Syntax.Name,
  ): Syntax.InterfaceBlock {
    this.since(300, "interface blocks", name.span);
    const span = this.spanFrom(start);
    const members = this.members("a block");
    const given = this.at("name") ? this.name("a name") : undefined;
    const instance = given && { name: given, sizes: this.sizesAfter(given.span, NONE), initializer: undefined };
    this.expect(";");
    return { kind: "interface-block", qualifiers, name, members, instance, span };
  }

  private fn(
    start: number,
    qualifiers: readonly Syntax.Qualifier[],
    returnType: Syntax.TypeSpecifier,
    name: Syntax.Name,
  ): Syntax.Fn {
    if (returnType.sizes.length > 1) this.since(310, "arrays of arrays", returnType.span);
    const parameters = this.parameters();
    const span = this.spanFrom(start);
    if (!this.at(";") && !this.at("{")) throw this.expected("'{' or ';'");
    const body = this.accept(";") ? undefined : this.block();
    return { kind: "function", qualifiers, returnType, name, parameters, body, span };
  }

  private parameters(): readonly Syntax.Parameter[] {
    const parameters: Syntax.Parameter[] = [];
    this.advance();
    if (this.accept(")")) return NONE;
    do {
      const { start } = this.token;
      const qualifiers = this.qualifiers();
      const type = this.type();
      const name = this.at(",") || this.at(")") ? undefined : this.name("the name of a parameter");
      const sizes = this.sizesAfter((name ?? type).span, type.sizes);
      parameters.push({ qualifiers, type, name, sizes, span: this.spanFrom(start) });
    } while (this.accept(","));
    this.expect(")");
    const [{ qualifiers, type, name }] = parameters;
    const isVoid = type.text === "void" && !name && qualifiers.length + type.sizes.length === 0;
    return isVoid && parameters.length === 1 ? NONE : parameters;
  }
}
