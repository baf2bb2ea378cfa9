/** Finds and parses the modules of one shader, each when it is first needed. */

import { LIMITS } from "@nanoshade/ir";
import { type Context, contentStart, makeSpan, SourceError, type SourceFile, type Span } from "@nanoshade/pipeline";
import { Allowance, addSource, askReader, PREPROCESSOR_LIMITS } from "@nanoshade/text";
import { emptyContents, type ModuleContents } from "../parse/declarations.ts";
import { errorReporter } from "../parse/parse.ts";
import type * as Syntax from "../syntax.ts";
import { Expansion } from "./expansion.ts";
import { hasDirectives, hasWeslSyntax } from "./forms.ts";
import { SEPARATOR } from "./languages.ts";
import { PathLexer } from "./lexer.ts";
import { definitionOf, isFeatureOn, type WeslOptions } from "./options.ts";
import { type Import, WeslParser } from "./parser.ts";

interface Parsed {
  readonly contents: ModuleContents;
  readonly imports: readonly Import[];
}

export interface WeslModule {
  readonly file: string;
  readonly path: readonly string[];
  /** What comes before the `::` in the names of its declarations. No two modules have the same. */
  readonly label: string;
  readonly contents: ModuleContents;
  readonly declared: ReadonlyMap<string, Syntax.GlobalDeclaration>;
  readonly imports: ReadonlyMap<string, Import>;
  /** What the reader gave for each path that this module has asked for. */
  readonly found: Map<string, WeslModule | undefined>;
}

const stemOf = (file: string): string => /([^/\\.]+)[^/\\]*$/.exec(file.slice(-256))?.[1] ?? "main";

function scopeOf({ contents, imports }: Parsed): Pick<WeslModule, "declared" | "imports"> {
  const declared = new Map<string, Syntax.GlobalDeclaration>();
  const imported = new Map<string, Import>();
  const clash = (name: string, span: Span, earlier: Span, verb: string): SourceError =>
    new SourceError("redeclared", `'${name}' is already ${verb}`, span, [
      { message: `it is ${verb} here`, span: earlier },
    ]);
  for (const each of imports) {
    const earlier = imported.get(each.name);
    if (!earlier) imported.set(each.name, each);
    else if (String(earlier.path) !== String(each.path)) throw clash(each.name, each.span, earlier.span, "imported");
  }
  for (const declaration of contents.declarations) {
    const { text, span } = declaration.name;
    const [namesake, earlier] = [imported.get(text), declared.get(text)];
    if (namesake) throw clash(text, span, namesake.span, "imported");
    if (earlier) throw clash(text, span, earlier.name.span, "declared");
    declared.set(text, declaration);
  }
  return { declared, imports: imported };
}

export class Modules {
  readonly root: WeslModule;
  /** Whether a syntax error has been reported. What a module declares is then not known. */
  isBroken = false;
  private readonly context: Context<WeslOptions>;
  private readonly report: (error: SourceError) => boolean;
  private readonly allowance = new Allowance();
  private readonly byFile = new Map<string, WeslModule>();
  private readonly labels = new Set<string>();
  private length = 0;

  constructor(files: readonly SourceFile[], context: Context<WeslOptions>) {
    this.context = context;
    this.report = errorReporter(context);
    const { modulePath = `package::${stemOf(files[0].file)}`, defines = {} } = context.options;
    // Plain WGSL has no other use for `defines`.
    const wantsMacros = Object.keys(defines).length > 0 && !files.some(({ text }) => hasWeslSyntax(text));
    this.root = this.load(files, modulePath.split(SEPARATOR), "", makeSpan(0, 1), wantsMacros);
  }

  /** The module at an absolute path, if there is one. `span` is what needs it. */
  at(path: readonly string[], from: WeslModule, span: Span): WeslModule | undefined {
    const name = path.join(SEPARATOR);
    if (name === this.root.path.join(SEPARATOR)) return this.root;
    if (!from.found.has(name)) {
      const failure = (reason: string): SourceError =>
        new SourceError("import", `cannot read '${name}': ${reason}`, span);
      const file = askReader(this.context.options.modules, "modules", name, from.file, failure);
      from.found.set(name, file && this.moduleIn(file, path, span));
    }
    return from.found.get(name);
  }

  /** A module that declares one of `defines` as a constant, if it is given. */
  constant(name: string, span: Span): WeslModule | undefined {
    const value = definitionOf(this.context.options, name);
    if (value === undefined) return undefined;
    return this.moduleIn({ file: `<constants::${name}>`, text: `const ${name} = ${value};` }, ["constants"], span);
  }

  private moduleIn(file: SourceFile, path: readonly string[], span: Span): WeslModule {
    addSource(this.context.sources, file, span);
    const label = path.join(SEPARATOR);
    // Two versions of a package have the same paths.
    const unique = this.labels.has(label) ? `${this.labels.size}${SEPARATOR}${label}` : label;
    return this.byFile.get(file.file) ?? this.load([file], path, unique, span, false);
  }

  private load(
    files: readonly SourceFile[],
    path: readonly string[],
    label: string,
    span: Span,
    wantsMacros: boolean,
  ): WeslModule {
    for (const { text } of files) this.length += text.length;
    if (this.length > LIMITS.sourceLength)
      throw new SourceError("limit", `the source is longer than ${LIMITS.sourceLength} characters`, span);
    if (this.labels.add(label).size > PREPROCESSOR_LIMITS.files)
      throw new SourceError("limit", `the shader has more than ${PREPROCESSOR_LIMITS.files} modules`, span);
    const isExpanded = wantsMacros || files.some(({ text }) => hasDirectives(text));
    const parsed = isExpanded ? this.parseExpanded(files) : this.parseFiles(files);
    const module = {
      file: files[0].file,
      path,
      label,
      contents: parsed.contents,
      ...scopeOf(parsed),
      found: new Map(),
    };
    for (const { file } of files) this.byFile.set(file, module);
    return module;
  }

  private parseFiles(files: readonly SourceFile[]): Parsed {
    const contents = emptyContents();
    const imports = files.flatMap((file) => {
      const lexer = new PathLexer(file.text, this.context.sources.add(file), contentStart(file));
      return this.parse(lexer, contents, false, this.report);
    });
    return { contents, imports };
  }

  private parseExpanded(files: readonly SourceFile[]): Parsed {
    const expansion = new Expansion(files, this.context, this.allowance);
    const placed = ({ code, message, span }: SourceError): SourceError =>
      new SourceError(code, message, expansion.place(span));
    const contents = emptyContents();
    try {
      const imports = this.parse(new PathLexer(expansion.text), contents, true, (error) => this.report(placed(error)));
      return expansion.placed({ contents, imports });
    } catch (error) {
      throw error instanceof SourceError ? placed(error) : error;
    }
  }

  private parse(
    lexer: PathLexer,
    contents: ModuleContents,
    allowsAnyOrder: boolean,
    report: Modules["report"],
  ): Import[] {
    const parser = new WeslParser(lexer, (feature) => isFeatureOn(this.context.options, feature));
    parser.allowsAnyOrder = allowsAnyOrder;
    parser.file(contents, (error) => {
      this.isBroken = true;
      return report(error);
    });
    return parser.imports;
  }
}
