import { SourceError, type Span } from "@nanoshade/pipeline";
import { PREPROCESSOR_LIMITS } from "@nanoshade/text";
import { emptyContents, type ModuleContents } from "../parse/declarations.ts";
import type * as Syntax from "../syntax.ts";
import { ConditionalParser } from "./conditions.ts";
import { isPath, SEPARATOR } from "./languages.ts";
import { scanPath } from "./lexer.ts";

/** One name that an `import` brings into scope. Whether it is a module or a declaration shows only where it is used. */
export interface Import {
  readonly name: string;
  readonly path: readonly string[];
  readonly span: Span;
}

/** Parses one file of WESL. A path becomes a name that has `::` in it. */
export class WeslParser extends ConditionalParser {
  readonly imports: Import[] = [];
  /** Whether imports and directives may follow declarations, as those of an included file must be able to. */
  allowsAnyOrder = false;
  private hasDeclarations = false;

  protected override item(contents: ModuleContents): void {
    const isKept = this.keepsNext(contents.declarations);
    const into = isKept ? contents : emptyContents();
    const isImport = this.text === "import";
    if (isImport || this.atDirective()) {
      if (this.hasDeclarations && !this.allowsAnyOrder)
        throw this.error(`${isImport ? "imports" : "directives"} must come before all declarations`);
      if (!isImport) this.directive(into);
      else {
        this.advance();
        this.importTree([], isKept ? this.imports : [], 0);
        this.expect(";");
      }
      return;
    }
    this.hasDeclarations = true;
    const isStruct = this.at("struct");
    super.item(into);
    const last = contents.declarations.at(-1);
    if (isKept && isStruct && last?.kind === "struct" && last.members.length === 0)
      throw this.error("the conditions leave this structure with no member", last.name.span);
  }

  protected override identifier(what: string): string {
    const isWritten = isPath(this.text);
    const segments = isWritten ? this.segments([]) : [super.identifier(what)];
    return segments.join(SEPARATOR);
  }

  protected override name(what: string): Syntax.Name {
    if (isPath(this.text)) throw this.expected(what);
    return super.name(what);
  }

  protected override expected(what: string): SourceError {
    if (this.at(":") && this.peek(1).kind === ":") return this.error("'::' must stand between two names");
    return super.expected(what);
  }

  /** Reads a path or a word, which may be a reserved one, and puts it after a prefix. */
  private segments(prefix: readonly string[]): string[] {
    if (!this.at("identifier") && !this.at("reserved")) throw this.expected("a path, such as 'package::util::noise'");
    const path = [...prefix, ...scanPath(this.text, 0, 0).segments];
    this.requireDepth(path.length);
    const isMisplaced = (word: string, i: number): boolean =>
      i > 0 && (word === "package" || (word === "super" && path[i - 1] !== "super"));
    const misplaced = path.find(isMisplaced);
    if (misplaced) throw this.error(`'${misplaced}' can only start a path`);
    this.advance();
    return path;
  }

  private requireDepth(depth: number): void {
    if (depth > PREPROCESSOR_LIMITS.depth)
      throw new SourceError("limit", `this path is more than ${PREPROCESSOR_LIMITS.depth} deep`, this.here());
  }

  private importTree(prefix: readonly string[], into: Import[], depth: number): void {
    this.requireDepth(depth);
    if (this.accept("{")) {
      do this.importTree(prefix, into, depth + 1);
      while (this.accept(",") && !this.at("}"));
      this.expect("}");
      return;
    }
    const first = this.position;
    const path = this.segments(prefix);
    if (this.accept(":")) {
      this.expect(":");
      if (this.at("*")) throw this.error("an import cannot have '*': name what is needed, or import the module");
      if (!this.at("{")) throw this.expected("a name or '{'");
      this.importTree(path, into, depth + 1);
      return;
    }
    const span = this.spanFrom(first);
    const isRenamed = this.text === "as" && this.accept("reserved");
    const name = isRenamed ? this.name("a name").text : path[path.length - 1];
    if (name === "package" || name === "super") throw this.expected("'::'");
    into.push({ name, path, span });
  }
}
