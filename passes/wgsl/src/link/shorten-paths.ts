import { definePass, STAGES } from "@nanoshade/ir";
import { type Context, type Pass, SourceError } from "@nanoshade/pipeline";
import { syntaxLanguage } from "../grammar/languages.ts";
import { WGSL_NAMES } from "../grammar/names.ts";
import type * as Syntax from "../syntax.ts";
import { isPath, lastSegment, pathSyntaxLanguage, SEPARATOR } from "./languages.ts";
import { Renamer, type Renaming } from "./rename.ts";

type Declaration = Syntax.GlobalDeclaration;

const hasAttribute = (syntax: Declaration, names: readonly string[]): boolean =>
  "attributes" in syntax && syntax.attributes.some(({ text }) => names.includes(text));

/** WebGPU itself knows these by name. */
const isFixed = (syntax: Declaration): boolean =>
  syntax.kind === "override" ? !hasAttribute(syntax, ["id"]) : hasAttribute(syntax, STAGES);

const isResource = (syntax: Declaration): boolean => hasAttribute(syntax, ["binding"]);

/** Of those that want one name, the lowest gets it. */
function rankOf(syntax: Declaration): number {
  if (isFixed(syntax)) return 0;
  if (syntax.name.text.startsWith(SEPARATOR)) return 1;
  return isResource(syntax) || syntax.kind === "struct" || syntax.kind === "override" ? 2 : 3;
}

class Namer {
  /** By path. */
  readonly names = new Map<string, string>();
  /** The names that are used and that no module declares, which are WGSL's own, each with a use. */
  private readonly predeclared = new Map<string, Syntax.Name>();
  /** Every name that is written or has been made. */
  private readonly words = new Set<string>();
  private readonly counts = new Map<string, number>();

  constructor({ declarations, assertions }: Syntax.Module) {
    const note = (text: string): string => {
      this.words.add(lastSegment(text));
      return text;
    };
    const survey = new Renamer({
      local: note,
      outer: (text, span) => {
        if (!isPath(text)) this.predeclared.set(text, { text, span });
        return note(text);
      },
    });
    for (const each of declarations) survey.global(each, note(each.name.text));
    for (const each of assertions) survey.expression(each);
  }

  fresh(wish: string): string {
    const stem = WGSL_NAMES.legalName(wish);
    let count = this.counts.get(stem) ?? 0;
    let name = stem;
    while (this.words.has(name)) name = `${stem}_${++count}`;
    this.counts.set(stem, count);
    this.words.add(name);
    return name;
  }

  nameAll(declarations: readonly Declaration[], context: Context): void {
    const owners = new Map(this.predeclared);
    for (const syntax of [...declarations].sort((a, b) => rankOf(a) - rankOf(b))) {
      const { text: path, span } = syntax.name;
      const own = lastSegment(path);
      const owner = owners.get(own);
      const name = owner ? this.fresh(path.split(SEPARATOR).slice(-2).filter(Boolean).join("_")) : own;
      this.names.set(path, name);
      if (!owner) {
        owners.set(own, syntax.name);
        continue;
      }
      const notes = [
        { message: `the other '${own}' is ${isPath(owner.text) ? "declared" : "used"} here`, span: owner.span },
      ];
      const clash = `'${own}' means something else in another module`;
      if (isFixed(syntax))
        throw new SourceError("redeclared", `${clash}, and the host needs this name: rename one`, span, notes);
      if (isResource(syntax))
        context.report({
          severity: "warning",
          code: "import",
          message: `${clash}, so this is named '${name}'`,
          span,
          notes,
        });
    }
  }
}

/** A local that would hide something that its function uses gives way, since no host can see its name. */
function shortened(syntax: Declaration, namer: Namer, nameOf: (text: string) => string): Declaration {
  const moved = new Map<string, string>();
  const outer: Renaming["outer"] = (text, _, locals) => {
    const name = nameOf(text);
    if (locals.get(name) && !moved.has(name)) moved.set(name, namer.fresh(name));
    return name;
  };
  const name = nameOf(syntax.name.text);
  const renamed = new Renamer({ outer }).global(syntax, name);
  return moved.size === 0
    ? renamed
    : new Renamer({ outer, local: (text) => moved.get(text) ?? text }).global(syntax, name);
}

/**
 * Gives each declaration the name that its author wrote, so that the host and the messages can use it. Where several want
 * one name, entry points and overrides come first and then the root module. The others get their module's name too.
 *
 * Before: `fn ::noise() { … }  fn lib::perlin::noise() { … }  const lib::math::PI = 3.14;`
 * After:  `fn noise() { … }  fn perlin_noise() { … }  const PI = 3.14;`
 */
export const shortenPaths: Pass<Syntax.Module, Syntax.Module> = definePass({
  name: "shorten-paths",
  summary: "Gives the declarations of all modules names that WGSL allows, and keeps them apart",
  from: pathSyntaxLanguage,
  to: syntaxLanguage,
  run(module, context): Syntax.Module {
    const namer = new Namer(module);
    namer.nameAll(module.declarations, context);
    const nameOf = (text: string): string => namer.names.get(text) ?? text;
    const renamer = new Renamer({ outer: nameOf });
    return {
      ...module,
      declarations: module.declarations.map((each) => shortened(each, namer, nameOf)),
      assertions: module.assertions.map((each) => renamer.expression(each)),
    };
  },
});
