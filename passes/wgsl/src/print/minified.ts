import { isNumeric, type StructType, type Tree, type Type } from "@nanoshade/ir";
import {
  CountingNames,
  PlannedNames,
  type Printing,
  printUntilSettled,
  shortNames,
  type Tables,
} from "@nanoshade/text";
import { WGSL_NAMES } from "../grammar/names.ts";
import { compact, shortLiteral } from "./compact.ts";
import { isSetByHost, type MinifyOptions } from "./kept.ts";
import { type Printed, printDeclarations } from "./module.ts";
import { type Alias, type Printer, printerOf, type Style } from "./printer.ts";
import { withSpacedMinus, withWholeConditions } from "./third-party.ts";
import { TREE_BODIES } from "./tree.ts";
import { plainTypeText } from "./types.ts";

const mayAlias = (type: Type): boolean => isNumeric(type) || type.kind === "texture" || type.kind === "sampler";

/** What printing a module once shows of it. */
interface Census {
  readonly names: CountingNames;
  /** The types that could have an alias, by their names. Their uses are counted in `names`. */
  readonly types: ReadonlyMap<string, Alias>;
  readonly tables: Tables;
  readonly structs: readonly StructType[];
}

function censusOf(tree: Tree): Census {
  const count = (printing: Printing): Census => {
    const names = printing.names as CountingNames;
    const types = new Map<string, Alias>();
    const countType = (p: Printer, type: Type): string => {
      const name = plainTypeText(p, type);
      if (!mayAlias(type)) return name;
      const alias = types.get(type.name) ?? { name, type };
      types.set(type.name, alias);
      names.countUse(alias);
      return name;
    };
    printDeclarations(printerOf(printing, { type: countType }), tree, TREE_BODIES);
    return { names, types, tables: printing.tables, structs: [...printing.structs] };
  };
  return printUntilSettled(tree, WGSL_NAMES, count, { names: (hiders) => new CountingNames(WGSL_NAMES, hiders) });
}

/** An alias costs `alias ab=TYPE;`, and saves all but one or two characters of each use. */
function worthwhileAliases({ names, types }: Census): Alias[] {
  return [...types.values()].filter(
    (alias) => names.usesOf(alias) * (alias.name.length - 1.5) > alias.name.length + "alias ab=;".length,
  );
}

function shortStyle(aliases: readonly Alias[], renamesMembers: boolean): Style {
  const byType = new Map(aliases.map((alias) => [alias.type.name, alias]));
  // Members need only differ from the others of their structure, so each is named for its position.
  let members: readonly string[] = [];
  return {
    aliases,
    type(p, type) {
      const alias = mayAlias(type) && byType.get(type.name);
      return alias && p.names.isInScope(alias) ? p.names.of(alias) : plainTypeText(p, type);
    },
    literal: shortLiteral,
    member(struct, position) {
      if (!renamesMembers || struct.resultOf) return undefined;
      if (position >= members.length) members = shortNames(2 * struct.members.length, WGSL_NAMES);
      return members[position];
    },
  };
}

/** The names that are used from outside. Other text will be joined to a library, and may use any at module scope. */
function keptNames(tree: Tree, isLibrary: boolean): Map<object, string> {
  const declarations = isLibrary
    ? [...tree.functions, ...tree.overrides, ...tree.globals, ...tree.constants]
    : [...tree.functions.filter(({ entryPoint }) => entryPoint), ...tree.overrides.filter(({ derived }) => !derived)];
  const kept = new Map<object, string>(declarations.map(({ symbol, name }) => [symbol, name]));
  if (isLibrary) for (const struct of tree.structs) kept.set(struct, struct.name);
  return kept;
}

/** What a host finds by name if it reflects the text, beside entry points and overrides. */
function namesForHosts(tree: Tree, { structs }: Census): [object, string][] {
  const inputs = tree.functions.flatMap(({ entryPoint, parameters }) => (entryPoint ? parameters : []));
  return [
    ...tree.globals.filter(isSetByHost).map(({ symbol, name }): [object, string] => [symbol, name]),
    ...[...structs, ...inputs.map(({ symbol }) => symbol)].map((owner): [object, string] => [owner, owner.name]),
  ];
}

/**
 * Prints Tree as the shortest WGSL that this printer can find. Entry points and overrides keep their names, and so does
 * everything at module scope if there is no entry point. It prints twice: once to count, and once with short names.
 */
export function printMinified(tree: Tree, { keepNames }: MinifyOptions = {}, base?: Style): Printed {
  const isLibrary = !tree.functions.some(({ entryPoint }) => entryPoint);
  const census = censusOf(tree);
  // A host that reads the text knows a type by its name too, so no alias may stand for it.
  const isRead = isLibrary || keepNames;
  const aliases = isRead ? [] : worthwhileAliases(census);
  const kept = new Map([...keptNames(tree, isLibrary), ...(keepNames ? namesForHosts(tree, census) : [])]);
  const plan = census.names.plan(kept, aliases);
  const style = { ...base, ...shortStyle(aliases, !isRead) };
  const printed = printUntilSettled(
    tree,
    WGSL_NAMES,
    (printing) => printDeclarations(printerOf(printing, style), tree, TREE_BODIES),
    { names: (hiders) => new PlannedNames(WGSL_NAMES, hiders, plan), tables: census.tables },
  );
  const text = keepNames ? withSpacedMinus(compact(withWholeConditions(printed.text))) : compact(printed.text);
  return { ...printed, text };
}
