/** A preprocessor like C++'s, for any language that gives it a `Dialect`. It reads the text once, as tokens are asked for. */

import { type Context, makeSpan, type SourceFile, type SourceIndex, suggestion } from "@nanoshade/pipeline";
import type { Dialect } from "./dialect.ts";
import { evaluate } from "./evaluate.ts";
import { Expander, type TokenSource } from "./expander.ts";
import { type Conditional, Files, type OpenFile } from "./files.ts";
import { Allowance } from "./limits.ts";
import { defineMacro, type Macro, predefinedMacro, undefineMacro } from "./macros.ts";
import { definesFile, type PreprocessorOptions } from "./options.ts";
import { DirectiveLine, errorAt, makeToken, type Token, textOfTokens, tokenFor } from "./tokens.ts";

const OPENINGS = ["if", "ifdef", "ifndef"];
const CONTINUATIONS = ["elif", "else", "endif"];
const OTHERS = ["define", "undef", "include", "line", "error", "pragma"];

/** Gives the tokens of the files that lie outside directives and skipped groups, and obeys the directives on the way. */
class DirectiveReader implements TokenSource {
  readonly expander: Expander;
  private readonly dialect: Dialect;
  private readonly sources: SourceIndex;
  private readonly macros = new Map<string, Macro>();
  private readonly allowance: Allowance;
  private readonly files: Files;
  /** The files that are yet to be read, the last first. */
  private readonly waiting: OpenFile[];
  private file: OpenFile;

  constructor(
    given: readonly SourceFile[],
    dialect: Dialect,
    context: Context<PreprocessorOptions>,
    allowance: Allowance,
  ) {
    const { macros } = this;
    this.allowance = allowance;
    const files = new Files(context, dialect, allowance);
    this.dialect = dialect;
    this.sources = context.sources;
    this.files = files;
    this.waiting = given.map((file, i) => files.open(file, i)).reverse();
    const defines = definesFile(context.options);
    this.file = defines.text ? files.open(defines, 0) : (this.waiting.pop() as OpenFile);
    for (const [name, value] of Object.entries(dialect.predefined))
      macros.set(
        name,
        predefinedMacro(() => value),
      );
    macros.set(
      "__LINE__",
      predefinedMacro((use) => this.lineOf(use) + this.file.lineShift),
    );
    macros.set(
      "__FILE__",
      predefinedMacro(() => this.file.number),
    );
    this.expander = new Expander(
      { dialect, macros, allowance, noteUse: (start, end, note) => files.uses.set(start, { end, note }) },
      this,
    );
  }

  next(): Token {
    for (;;) {
      const { file } = this;
      const token = file.scanner.next(false);
      if (file.path) this.allowance.spend(1, token);
      if (token.kind === "directive") this.obey(file.scanner.next(true));
      else if (token.kind !== "end") return token;
      else {
        const open = file.conditionals.at(-1)?.opening;
        if (open) throw errorAt(open, `this '#${open.text}' has no '#endif'`);
        const following = file.includer ?? this.waiting.pop();
        if (!following) return token;
        this.file = following;
      }
    }
  }

  /** Where a token ends, which for one from a macro is where the macro's arguments do. */
  private lineOf({ end }: Token): number {
    return this.sources.locate(makeSpan(end, end))?.line ?? 0;
  }

  private lineAfter(name: Token): DirectiveLine {
    const line = this.file.scanner.lineAfter(name);
    this.allowance.spend(line.tokens.length + 1, name);
    return line;
  }

  private expanded({ name, tokens }: DirectiveLine, isCondition: boolean): DirectiveLine {
    const expanded = this.expander.expandAll(tokens, isCondition);
    const asNumber = (token: Token): Token => (token.text === "true" ? tokenFor(token, "number", "1") : token);
    return new DirectiveLine(name, isCondition && this.dialect.knowsTrue ? expanded.map(asNumber) : expanded);
  }

  private obey(name: Token): void {
    if (name.kind === "end") return;
    const { text } = name;
    const line = this.lineAfter(name);
    const own = this.dialect.directives.get(text);
    if (text === "define") defineMacro(line, this.macros, this.dialect);
    else if (text === "undef") undefineMacro(line, this.macros);
    else if (OPENINGS.includes(text)) this.openConditional(line);
    else if (CONTINUATIONS.includes(text)) {
      if (!this.continueConditional(line)) this.skipGroups();
    } else if (text === "include") this.include(line);
    else if (text === "line") this.renumber(line);
    else if (text === "error") throw errorAt(name, `#error ${textOfTokens(line.tokens)}`.trim());
    else if (text === "pragma" && textOfTokens(line.tokens) === "once") this.files.once.add(this.file.name);
    else if (own) own(line);
    else if (text !== "pragma") {
      const all = [...OPENINGS, ...CONTINUATIONS, ...OTHERS, ...this.dialect.directives.keys()];
      throw errorAt(name, `there is no directive '#${text}'${suggestion(text, all)}`);
    }
  }

  private holds(line: DirectiveLine): boolean {
    const directive = line.name.text;
    const isExpression = directive === "if" || directive === "elif";
    const rest = isExpression ? this.expanded(line, true) : line;
    const holds = isExpression
      ? evaluate(rest, this.dialect.hasLaxConditions) !== 0
      : this.macros.has(rest.take("name", "the name of a macro").text) === (directive === "ifdef");
    rest.finish();
    return holds;
  }

  private openConditional(line: DirectiveLine): void {
    const isDecided = this.holds(line);
    this.file.conditionals.push({ opening: line.name, isDecided, hasElse: false });
    if (!isDecided) this.skipGroups();
  }

  /** Obeys `#elif`, `#else` or `#endif`, and says whether what follows is to be read. */
  private continueConditional(line: DirectiveLine, isWithinSkipped = false): boolean {
    const { name } = line;
    const { conditionals } = this.file;
    const conditional: Conditional | undefined = conditionals.at(-1);
    if (!conditional) throw errorAt(name, `this '#${name.text}' has no '#if'`);
    if (name.text !== "elif" && !isWithinSkipped) line.finish();
    if (name.text === "endif") {
      conditionals.pop();
      return !isWithinSkipped;
    }
    if (conditional.hasElse) throw errorAt(name, `'#${name.text}' cannot follow '#else'`);
    conditional.hasElse = name.text === "else";
    if (conditional.isDecided) return false;
    conditional.isDecided = conditional.hasElse || this.holds(line);
    return conditional.isDecided;
  }

  /** Passes over lines until a group of the innermost conditional is taken, or the conditional ends. */
  private skipGroups(): void {
    const { scanner, conditionals } = this.file;
    const depth = conditionals.length;
    while (scanner.nextDirective().kind !== "end") {
      const name = scanner.next(true);
      if (OPENINGS.includes(name.text)) conditionals.push({ opening: name, isDecided: true, hasElse: false });
      else if (!CONTINUATIONS.includes(name.text)) continue;
      else if (this.continueConditional(this.lineAfter(name), conditionals.length > depth)) return;
    }
  }

  private include(written: DirectiveLine): void {
    const line = written.next?.kind === "name" ? this.expanded(written, false) : written;
    const path = /^"([^"]+)"$|^<([^>]+)>$/.exec(textOfTokens(line.tokens));
    if (!path) throw errorAt(line.next ?? line.name, `expected "path" or <path> after '#include', and nothing else`);
    const { start } = line.tokens[0];
    const { end } = line.tokens[line.tokens.length - 1];
    this.file = this.files.include(makeToken("string", path[1] ?? path[2], start, end, true, "file"), this.file);
  }

  /** Only `__LINE__` and `__FILE__` heed it. A message gives the true line, which is the one that an editor shows. */
  private renumber(written: DirectiveLine): void {
    const line = this.expanded(written, false);
    const { file } = this;
    file.lineShift = evaluate(line, false) - this.lineOf(file.scanner.next(true)) - 1;
    if (line.next?.kind === "string") line.take("string", "");
    else if (line.next) file.number = evaluate(line, false);
    line.finish();
  }
}

/**
 * The tokens of one or more files, which are read one after another. The files, and those that they include, are added
 * to `context.sources`, where any later error finds the macro or the `#include` that led to its place. `next` throws a
 * `SourceError` at a fault, and cannot go on after it. Calls that serve one shader share an `allowance`.
 */
export const preprocess = (
  files: readonly SourceFile[],
  dialect: Dialect,
  context: Context<PreprocessorOptions>,
  allowance: Allowance = new Allowance(),
): TokenSource => new DirectiveReader(files, dialect, context, allowance).expander;
