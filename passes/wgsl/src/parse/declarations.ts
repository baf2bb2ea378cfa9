import { SourceError } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import type { TokenKind } from "./lexer.ts";
import { StatementParser } from "./statements.ts";

/** The lists of a module, which each of its files adds to. */
export type ModuleContents = {
  readonly [Key in Exclude<keyof Syntax.Module, "language" | "source">]: Syntax.Module[Key][number][];
};

export const emptyContents = (): ModuleContents => ({
  enables: [],
  requires: [],
  diagnostics: [],
  declarations: [],
  assertions: [],
});

/** Parses what stands at module scope. */
export class ModuleParser extends StatementParser {
  /** Reads one file. It throws an error that it cannot go on from, or that `accept` does not take. */
  file(contents: ModuleContents, accept: (error: SourceError) => boolean): void {
    while (this.atDirective()) this.directive(contents);
    while (!this.at("end")) {
      try {
        this.item(contents);
      } catch (error) {
        if (!(error instanceof SourceError) || !this.resynchronize() || !accept(error)) throw error;
      }
    }
  }

  protected directive({ enables, requires, diagnostics }: ModuleContents): void {
    if (this.at("diagnostic")) diagnostics.push(this.diagnosticControl());
    else {
      const names = this.advance() === "enable" ? enables : requires;
      do names.push(this.name("the name of an extension"));
      while (this.accept(",") && !this.at(";"));
    }
    this.expect(";");
  }

  /** One of the things that follow the directives. */
  protected item({ declarations, assertions }: ModuleContents): void {
    if (this.accept("const_assert")) {
      assertions.push(this.expression());
      this.expect(";");
    } else if (!this.accept(";")) declarations.push(this.globalDeclaration());
  }

  /** Skips to the next function or structure. Neither can stand inside anything, so no error follows from the last. */
  private resynchronize(): boolean {
    this.depth = 0;
    this.nesting = 0;
    try {
      while (!(this.at("fn") || this.at("struct")) || this.peek(1).kind !== "identifier") {
        if (this.at("end")) return false;
        this.advance();
      }
      return true;
    } catch (error) {
      // The rest cannot even be split into tokens.
      if (error instanceof SourceError) return false;
      throw error;
    }
  }

  protected atDirective(): boolean {
    return this.at("enable") || this.at("requires") || this.at("diagnostic");
  }

  private globalDeclaration(): Syntax.GlobalDeclaration {
    const attributes = this.attributes();
    const { kind } = this;
    if (kind === "fn") return this.function(attributes);
    if (attributes.length > 0 && (kind === "struct" || kind === "alias" || kind === "const")) {
      throw this.error(`a '${kind}' cannot have attributes`, attributes[0].span);
    }
    if (kind === "struct") return this.struct();
    if (kind !== "alias" && kind !== "var" && kind !== "const" && kind !== "override") throw this.notADeclaration();
    const declaration = kind === "alias" ? this.alias() : this.declaration(attributes);
    this.expect(";");
    return declaration;
  }

  private notADeclaration(): Error {
    if (this.at("let")) return this.error("'let' belongs in a function: use 'const' at module scope");
    if (this.atDirective()) return this.error("directives must come before all declarations");
    this.rejectCStyleDeclaration();
    return this.expected("a declaration");
  }

  private alias(): Syntax.Alias {
    this.advance();
    const name = this.name("a name");
    this.expect("=");
    return { kind: "alias", name, type: this.typeSpecifier() };
  }

  /** `name: type` items separated by commas, up to and including `closer`. */
  private typedNames(what: string, closer: TokenKind): Syntax.TypedName[] {
    const items: Syntax.TypedName[] = [];
    while (!this.at(closer)) {
      const isKept = this.keepsNext(items);
      const attributes = this.attributes();
      const name = this.name(what);
      this.expect(":");
      const type = this.typeSpecifier();
      if (isKept) items.push({ attributes, name, type });
      if (this.at(";")) throw this.error("these are separated by ',', not ';'");
      if (!this.accept(",")) break;
    }
    this.expect(closer);
    return items;
  }

  private struct(): Syntax.Struct {
    this.advance();
    const name = this.name("a name");
    this.expect("{");
    if (this.at("}")) throw this.error("a structure needs at least one member");
    return { kind: "struct", name, members: this.typedNames("the name of a member", "}") };
  }

  protected function(attributes: readonly Syntax.Attribute[]): Syntax.Fn {
    this.advance();
    const name = this.name("the name of a function");
    this.expect("(");
    const parameters = this.typedNames("the name of a parameter", ")");
    const returns = this.accept("->");
    const returnAttributes = returns ? this.attributes() : [];
    const returnType = returns ? this.typeSpecifier() : undefined;
    return { kind: "fn", attributes, name, parameters, returnAttributes, returnType, body: this.block() };
  }
}
