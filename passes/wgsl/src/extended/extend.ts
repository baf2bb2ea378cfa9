import { type AddedConstruct, implicitBuffer, isConstructFact } from "@nanoshade/extend";
import { definePass, EXTENSION_FACTS, firstConstruct, Has, type Node, type Tree, treeLanguage } from "@nanoshade/ir";
import { selectEntryPoint, substituteOverrides } from "@nanoshade/overrides";
import {
  type Context,
  isPass,
  type KeysOf,
  type Language,
  type Pass,
  type Pipeline,
  pipeline,
  pipelineOf,
  requireKnownKeys,
  type Source,
} from "@nanoshade/pipeline";
import { defineLanguage, type ShaderLanguage } from "@nanoshade/routes";
import { eliminateLabels } from "@nanoshade/structurize";
import { dropUnreachable } from "../emit/drop-unreachable.ts";
import { emitWgsl, writingWith } from "../emit/emit-wgsl.ts";
import { READ_FROM_WGSL, WGSL_OWN_FACTS } from "../facts.ts";
import { wgslFrontEnd, type wgslToTree } from "../front-end.ts";
import { syntaxLanguage, wgslSourceLanguage } from "../grammar/languages.ts";
import type { TargetOption } from "../grammar/target.ts";
import { optimizeTree } from "../optimize.ts";
import { WGSL_OPTIONS, type WgslOptions } from "../options.ts";
import { parseWith } from "../parse/parse.ts";
import { extendedStyle, printExtendedTree } from "../print/extended.ts";
import { printMinified } from "../print/minified.ts";
import { checkStages } from "../rules/check-stages.ts";
import { deferEarlyFailures } from "../rules/defer-early-failures.ts";
import type * as Syntax from "../syntax.ts";
import { checkUniformity } from "../uniformity/uniformity.ts";
import { checkExtended } from "./checker.ts";
import { parserFor } from "./parser.ts";
import { Vocabulary } from "./vocabulary.ts";

/** What `extend` takes. */
export interface LanguageExtension {
  /** The name of the language. It is that of the base with those of the constructs, unless given. */
  readonly name?: string;
  /** How the names of its files end. They end as the base's do, unless given. */
  readonly extensions?: readonly string[];
  readonly constructs: readonly AddedConstruct[];
  /** Passes that `compile` runs first. Each construct that they do not remove is then lowered by its meaning. */
  readonly lowerings?: readonly Pass<Tree, Tree, never>[];
}

/** WGSL with more constructs. */
export interface ExtendedWgsl extends ShaderLanguage<string, WgslOptions> {
  readonly constructs: readonly AddedConstruct[];
  readonly lowerings: readonly Pass<Tree, Tree, never>[];
  readonly parse: Pass<Source, Syntax.Module>;
  readonly typecheck: Pass<Syntax.Module, Tree, TargetOption>;
  /** As `wgslToTree`. The Tree still has the constructs. */
  readonly toTree: typeof wgslToTree;
  /** Removes each construct that has a lowering or a meaning, and checks that WGSL allows the result. */
  readonly lower: Pipeline<Tree, Tree, TargetOption>;
  /** Writes a Tree in this language, with its constructs. */
  readonly write: Pass<Tree, string>;
}

export const isExtendedWgsl = (value: unknown): value is ExtendedWgsl =>
  Array.isArray((value as ExtendedWgsl | undefined)?.constructs) && isPass((value as ExtendedWgsl).typecheck);

const EXTENSION_KEYS: KeysOf<LanguageExtension> = { name: true, extensions: true, constructs: true, lowerings: true };

/** With those that their lowerings bring, each before all that it brings. */
function inLoweringOrder(constructs: readonly AddedConstruct[]): AddedConstruct[] {
  const reversed = new Set<AddedConstruct>();
  const add = (construct: AddedConstruct): void => {
    for (const brought of construct.introduces.filter(isConstructFact)) add(brought);
    reversed.add(construct);
  };
  constructs.toReversed().forEach(add);
  return [...reversed].reverse();
}

function loweringOf(constructs: readonly AddedConstruct[], given: ExtendedWgsl["lowerings"]): ExtendedWgsl["lower"] {
  const passes = [...given];
  for (const construct of inLoweringOrder(constructs)) {
    const last = passes.findLast(({ removes, introduces }) => [...removes, ...introduces].includes(construct.name));
    if (construct.byMeaning && !last?.removes.includes(construct.name)) passes.push(construct.byMeaning);
  }
  const brings = (fact: string): boolean => passes.some(({ introduces }) => introduces.includes(fact));
  if (brings("labelled-exit")) passes.push(eliminateLabels);
  return pipelineOf([...passes, deferEarlyFailures, checkLowered]);
}

/** One step, so that a pipeline which starts with `toTree` has no two passes of one name. */
const checkLowered = /* @__PURE__ */ definePass({
  name: "check-lowered",
  summary: "Checks the stages and the uniformity of what lowering has made",
  requires: checkUniformity.requires,
  run(tree: Tree, context: Context<TargetOption>) {
    // The warnings have been given once, for the shader as it was written.
    const report: Context["report"] = (problem) => problem.severity === "error" && context.report(problem);
    const quiet: Context<TargetOption> = Object.assign(Object.create(context), { report });
    return checkUniformity.transform(checkStages.transform(tree, quiet), quiet);
  },
});

/** A buffer that no shader declared is left out, unless a lowering has made other uses of it. */
function asWritten(tree: Tree): Tree {
  const named = new Set<unknown>();
  const note = (node: Node): void => {
    if (node.kind === "variable") named.add(node.op);
    const arity = node.kind === "builtin" ? node.op.row.added?.arity : undefined;
    if (node.has & Has.Reference) node.args.slice(0, arity).forEach(note);
  };
  for (const { body } of tree.functions) note(body);
  return { ...tree, globals: tree.globals.filter(({ symbol }) => !implicitBuffer.get(symbol) || named.has(symbol)) };
}

/** Makes a language of WGSL, or of a language that `extend` made, and some constructs. The base does not change. */
export function extend(base: ShaderLanguage<string, WgslOptions, unknown>, extension: LanguageExtension): ExtendedWgsl {
  const inherited = isExtendedWgsl(base) ? base : undefined;
  if (!inherited && base?.frontEnd !== wgslFrontEnd)
    throw new TypeError("extend needs wgsl, or a language that extend made, as its base");
  requireKnownKeys(extension, EXTENSION_KEYS, "extend", "field");
  const { extensions = base.extensions, constructs: added, lowerings: own = [] } = extension;
  if (!Array.isArray(added) || added.length === 0) throw new TypeError("extend needs a list of 'constructs'");
  if (!Array.isArray(own) || !own.every((pass) => isPass(pass) && pass.from.name === "Tree" && pass.to.name === "Tree"))
    throw new TypeError("'lowerings' must be a list of passes from Tree to Tree");
  const constructs = [...new Set([...(inherited?.constructs ?? []), ...added])];
  const vocabulary = new Vocabulary(constructs);
  const { name = [base.name, ...added.map((construct) => construct.name)].join("+") } = extension;
  if (name === base.name) throw new TypeError(`an extended language cannot have the name of its base, ${name}`);
  const lowerings = [...own, ...(inherited?.lowerings ?? [])];

  const Parser = parserFor(vocabulary);
  const programs = { ...wgslSourceLanguage, name };
  const syntax: Language<Syntax.Module> = { ...syntaxLanguage, name: `${name} Syntax` };
  const parse = definePass({
    name: "parse",
    summary: `Reads ${name} text`,
    from: programs,
    to: syntax,
    run: (source, context) => parseWith(Parser, source, context),
  });
  const typecheck = definePass({
    name: "typecheck",
    summary: `Resolves names and types, evaluates constants and enforces the rules of ${name}`,
    from: syntax,
    to: treeLanguage,
    introduces: [...READ_FROM_WGSL, ...constructs],
    facts: WGSL_OWN_FACTS,
    run: (module, context: Context<TargetOption>) => checkExtended(module, vocabulary, context),
  });
  const writer = (passName: string, summary: string, print: Parameters<typeof writingWith>[0]): Pass<Tree, string> => ({
    ...emitWgsl,
    name: passName,
    summary,
    to: programs as Language<string>,
    requires: emitWgsl.requires.filter((fact) => !(EXTENSION_FACTS as readonly string[]).includes(fact)),
    transform(tree, context) {
      const stranger = firstConstruct(tree, (construct) => !constructs.some((own) => own === construct));
      if (stranger) throw new TypeError(`${name} has no '${stranger.name}'`);
      return writingWith((named, options) => print(asWritten(named), options))(tree, context);
    },
  });
  const write = writer("emit-extended-wgsl", `Writes ${name} text`, (tree) => printExtendedTree(tree, constructs));
  const writeShort = writer(
    "emit-minified-extended-wgsl",
    `Writes ${name} with short names and no blanks`,
    (tree, options) => printMinified(tree, options, extendedStyle(constructs)),
  );
  const read = pipeline(parse, typecheck, checkUniformity);
  const lower = loweringOf(constructs, lowerings);
  const language = defineLanguage<string, WgslOptions>({
    programs,
    extensions,
    frontEnd: { ...wgslFrontEnd, read, lower },
    backEnd: { optimize: optimizeTree, write, minify: pipeline(dropUnreachable, writeShort) },
    options: WGSL_OPTIONS,
  });
  const toTree = pipeline(read, selectEntryPoint, substituteOverrides);
  // Its passes name it as their `from` or `to`, which is how `checkPass` learns of it.
  return Object.assign(programs, language, { constructs, lowerings, parse, typecheck, toTree, lower, write });
}
