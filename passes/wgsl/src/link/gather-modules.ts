import { definePass } from "@nanoshade/ir";
import { type Context, type Pass, type Source, SourceError, type Span } from "@nanoshade/pipeline";
import { emptyContents } from "../parse/declarations.ts";
import type * as Syntax from "../syntax.ts";
import { PREDECLARED } from "../typecheck/predeclared.ts";
import { pathSyntaxLanguage, SEPARATOR, weslSourceLanguage } from "./languages.ts";
import { Modules, type WeslModule } from "./modules.ts";
import { definitionOf, type WeslOptions } from "./options.ts";
import { type Item, isFound, resolve } from "./paths.ts";
import { Renamer } from "./rename.ts";

const pathOf = ({ module, declaration }: Item): string => module.label + SEPARATOR + declaration.name.text;

/** A library's `diagnostic` directives hold for its own functions alone, so they become attributes. */
function withFilters(syntax: Syntax.GlobalDeclaration, filters: readonly Syntax.Attribute[]): Syntax.GlobalDeclaration {
  if (syntax.kind !== "fn" || filters.length === 0) return syntax;
  const ruleOf = ({ text, args }: Syntax.Attribute): string | undefined =>
    text === "diagnostic" ? args[1].text : undefined;
  const byRule = new Map(filters.map((filter) => [ruleOf(filter), filter]));
  for (const attribute of syntax.attributes) byRule.delete(ruleOf(attribute));
  return { ...syntax, attributes: [...byRule.values(), ...syntax.attributes] };
}

class Gatherer {
  readonly contents = emptyContents();
  private readonly modules: Modules;
  private readonly context: Context<WeslOptions>;
  /** Grows while it is walked. */
  private readonly items = new Map<Syntax.GlobalDeclaration, Item>();
  private readonly renamers = new Map<WeslModule, Renamer>();
  /** The first use of each name that means nothing where it stands. */
  private readonly unknown = new Map<string, Span>();
  private readonly rootUses = new Set<string>();

  constructor(modules: Modules, context: Context<WeslOptions>) {
    this.modules = modules;
    this.context = context;
  }

  gather(): void {
    const { root } = this.modules;
    for (const declaration of root.contents.declarations) this.items.set(declaration, { module: root, declaration });
    for (const filter of root.contents.diagnostics) this.contents.diagnostics.push(filter);
    this.enter(root);
    for (const item of this.items.values()) {
      const { module, declaration } = item;
      const renamed = this.enter(module).global(declaration, pathOf(item));
      this.contents.declarations.push(module === root ? renamed : withFilters(renamed, module.contents.diagnostics));
    }
    if (this.modules.isBroken) return;
    this.refuseUnknownNames();
    this.warnOfLostImports();
  }

  /** The first use of a module brings in its extensions and its assertions. */
  private enter(module: WeslModule): Renamer {
    const known = this.renamers.get(module);
    if (known) return known;
    const renamer = new Renamer({ outer: (text, span) => this.use(text, module, span) });
    this.renamers.set(module, renamer);
    const { enables, requires, assertions } = module.contents;
    for (const name of enables) this.contents.enables.push(name);
    for (const name of requires) this.contents.requires.push(name);
    for (const assertion of assertions) this.contents.assertions.push(renamer.expression(assertion));
    return renamer;
  }

  private use(text: string, from: WeslModule, span: Span): string {
    if (this.modules.isBroken) return text;
    if (from === this.modules.root) this.rootUses.add(text.split(SEPARATOR, 1)[0]);
    const item = resolve(this.modules, text, from, span);
    if (item) this.items.set(item.declaration, item);
    else if (!PREDECLARED.has(text) && !this.unknown.has(text)) this.unknown.set(text, span);
    return item ? pathOf(item) : text;
  }

  /** `typecheck` reports the rest. These it would take for another module's, or could not explain. */
  private refuseUnknownNames(): void {
    for (const { module, declaration } of this.items.values()) {
      const { text } = declaration.name;
      const span = this.unknown.get(text);
      const path = [...module.path, text].join(SEPARATOR);
      if (span)
        throw new SourceError(
          "unknown-name",
          `'${text}' is not declared in this module: write 'import ${path};'`,
          span,
        );
    }
    for (const [text, span] of this.unknown) {
      if (definitionOf(this.context.options, text) === undefined) continue;
      throw new SourceError(
        "unknown-name",
        `'${text}' is not declared: for its value in 'defines', write 'constants::${text}'`,
        span,
      );
    }
  }

  private warnOfLostImports(): void {
    const { root } = this.modules;
    for (const each of root.imports.values()) {
      if (this.rootUses.has(each.name) || isFound(this.modules, each, root)) continue;
      const message = `'${each.path.join(SEPARATOR)}' is not used, and names no declaration or file`;
      this.context.report({ severity: "warning", code: "import", message, span: each.span });
    }
  }
}

/**
 * Reads a root module, obeying its `#` directives and its conditions, and adds what it uses of other modules, at any
 * depth. Every declaration is named by its path, so that those of different modules cannot be confused.
 *
 * Before: `import package::math::square; fn f() -> f32 { return square(2); }`
 * After:  `fn ::f() -> f32 { return package::math::square(2); }  fn package::math::square(x: f32) -> f32 { … }`
 */
export const gatherModules: Pass<Source, Syntax.Module, WeslOptions> = definePass({
  name: "gather-modules",
  summary: "Preprocesses and reads WESL text, with what it uses of other modules",
  from: weslSourceLanguage,
  to: pathSyntaxLanguage,
  run(source, context: Context<WeslOptions>): Syntax.Module {
    const files = typeof source === "string" ? [{ file: "", text: source }] : source;
    const gatherer = new Gatherer(new Modules(files, context), context);
    gatherer.gather();
    return { language: "syntax", source: context.sources.files, ...gatherer.contents };
  },
});
