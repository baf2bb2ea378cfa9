import type { Expression, StructType, Tree, Type } from "@nanoshade/ir";
import { isComposite, isNumeric, type Value } from "@nanoshade/ir";
import type { Place } from "./expressions.ts";
import { type Printed, printUntilSettled } from "./module.ts";
import { CountingNames, PlannedNames, shortNames } from "./short-names.ts";
import { TreePrinter } from "./tree.ts";
import type { Attempt } from "./types.ts";

const NUMBER = /^(-?)(\d[\d.e+-]*)([iufh]?)$/;

/** `isFixed` says that the literal's place gives it its type, so it can be written as any abstract number. */
function shortLiteral(literal: string, isFixed: boolean): string {
  const [, sign, digits, suffix] = NUMBER.exec(literal) ?? [];
  if (!digits) return literal;
  const value = Number(digits);
  // An index or a selector is read as an i32 if it has no suffix.
  const fitsI32 = Number.isInteger(value) && value < 2 ** 31;
  if (!/[.e]/.test(digits)) return isFixed && fitsI32 ? sign + digits : literal;

  const [mantissa, exponent] = value.toExponential().split("e");
  const figures = mantissa.replace(".", "");
  const scientific = `${figures}e${Number(exponent) - figures.length + 1}`;
  const decimal = digits.replace(/\.0$/, ".").replace(/^0(?=\.\d)|\+/, "");
  const ending = isFixed ? "" : suffix;
  // Integers have no -0.
  const mayBeWhole = fitsI32 && (ending !== "" || (isFixed && !(sign && value === 0)));
  const forms = mayBeWhole ? [String(value), scientific] : [decimal, scientific];
  return sign + (forms[1].length < forms[0].length ? forms[1] : forms[0]) + ending;
}

/** A last comma, the colon of a case, and the access mode that goes without saying. */
const OPTIONAL_MARKS = /,(?=\s*[})])|:(?= (?:\{|@diagnostic))|, read(?=>)(?<=var<storage, read)/g;

/** Any character outside ASCII is part of a name. */
const isInWord = (character: string): boolean => character > "~" || /\w/.test(character);

/** Whether two tokens would be read as one if they touched, or would start a comment. */
const wouldJoin = (left: string, right: string): boolean =>
  isInWord(left) ? isInWord(right) : (left === "-" && right === "-") || (left === "/" && right === "*");

/** Drops every blank and mark that the grammar can do without. The text has no comments or strings to spare. */
function compact(text: string): string {
  const pieces = text
    .replace(OPTIONAL_MARKS, "")
    .trim()
    .split(/[ \n]+/);
  let result = pieces[0];
  for (let i = 1; i < pieces.length; i++) {
    const before = pieces[i - 1];
    result += wouldJoin(before[before.length - 1], pieces[i][0]) ? ` ${pieces[i]}` : pieces[i];
  }
  return result;
}

/** A type that may be worth a name of its own. `name` is how it is spelled without one. */
interface Alias {
  readonly name: string;
  readonly type: Type;
}

const mayAlias = (type: Type): boolean => isNumeric(type) || type.kind === "texture" || type.kind === "sampler";

/** Prints a module only to count the uses of its names and its types. */
class CountingPrinter extends TreePrinter {
  override readonly names: CountingNames;
  private readonly candidates = new Map<string, Alias>();

  constructor(attempt: Attempt) {
    super(attempt);
    this.names = new CountingNames(attempt.hiders);
  }

  override type(type: Type): string {
    const name = super.type(type);
    if (!mayAlias(type)) return name;
    const alias = this.candidates.get(type.name) ?? { name, type };
    this.candidates.set(type.name, alias);
    this.names.countUse(alias);
    return name;
  }

  /** An alias costs `alias ab=TYPE;`, and saves all but one or two characters of each use. */
  worthwhileAliases(): Map<string, Alias> {
    const saves = (alias: Alias): boolean =>
      this.names.usesOf(alias) * (alias.name.length - 1.5) > alias.name.length + "alias ab=;".length;
    return new Map([...this.candidates].filter(([, alias]) => saves(alias)));
  }
}

interface Plan {
  readonly names: ReadonlyMap<object, string>;
  /** By the name of the type. */
  readonly aliases: ReadonlyMap<string, Alias>;
  readonly renamesMembers: boolean;
}

/** Prints with the names and the aliases of a plan, and with the shortest literals. */
class ShortPrinter extends TreePrinter {
  override readonly names: PlannedNames;
  private readonly plan: Plan;
  /** Members need only differ from the others of their structure, so each is named for its position. */
  private memberNames: readonly string[] = [];
  private isInConstructor = false;

  constructor(attempt: Attempt, plan: Plan) {
    super(attempt);
    this.names = new PlannedNames(attempt.hiders, plan.names);
    this.plan = plan;
  }

  protected override aliases(): void {
    for (const alias of this.plan.aliases.values()) {
      this.line(`alias ${this.names.declare(alias, alias.name)} = ${super.type(alias.type)};`);
    }
  }

  override type(type: Type): string {
    const alias = mayAlias(type) && this.plan.aliases.get(type.name);
    return alias && this.names.isInScope(alias) ? this.names.of(alias) : super.type(type);
  }

  override expression(node: Expression, place: Place = "fixes-type"): string {
    const isLiteral = node.kind === "constant" && node.type.kind === "scalar";
    if (!isLiteral || (node.op.name && this.names.isInScope(node.op.name))) return super.expression(node, place);
    return shortLiteral(super.value(node.op.value, node.type, place !== "keeps-abstract"), place === "fixes-type");
  }

  override value(value: Value, type: Type, bare: boolean): string {
    const text = super.value(value, type, bare);
    return isComposite(value) ? text : shortLiteral(text, bare && this.isInConstructor);
  }

  protected override composite(value: readonly Value[], type: Type): string {
    const { isInConstructor } = this;
    this.isInConstructor = true;
    const text = super.composite(value, type);
    this.isInConstructor = isInConstructor;
    return text;
  }

  protected override memberName(struct: StructType, position: number): string {
    if (!this.plan.renamesMembers || struct.resultOf) return super.memberName(struct, position);
    if (position >= this.memberNames.length) this.memberNames = shortNames(2 * struct.members.length, () => false);
    return this.memberNames[position];
  }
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

/**
 * Prints Tree as the shortest WGSL that this printer can find. Entry points and overrides keep their names, and so does
 * everything at module scope if there is no entry point. It prints twice: once to count, and once with short names.
 */
export function printMinified(tree: Tree): Printed {
  const isLibrary = !tree.functions.some(({ entryPoint }) => entryPoint);
  const counter = printUntilSettled(tree, (attempt) => new CountingPrinter(attempt)).printer;
  const aliases = isLibrary ? new Map<string, Alias>() : counter.worthwhileAliases();
  const names = counter.names.plan(keptNames(tree, isLibrary), [...aliases.values()]);
  const plan = { names, aliases, renamesMembers: !isLibrary };
  const { text, printer } = printUntilSettled(tree, (attempt) => new ShortPrinter(attempt, plan), counter.tables);
  return { text: compact(text), nameOf: (symbol) => printer.names.of(symbol) };
}
