import {
  bool,
  type Expression,
  isNumeric,
  type NumericType,
  ORDERED,
  Sym,
  scalarOf,
  scalarOrVector,
} from "@nanoshade/ir";
import { SourceError, suggestion } from "@nanoshade/pipeline";
import type { Meaning, Syntax } from "@nanoshade/wgsl";
import { internalName, Snippet } from "../snippet.ts";
import { allows, type Conditions, requireConditions } from "./conditions.ts";
import { attempt, checkerFor, Inference, noTypesFor, type Symbols, scalarTypes, variablesIn } from "./infer.ts";

/** A rule at one choice of types. Its expressions have a symbol for each variable. */
export interface Typing {
  /** The variables of the left side. */
  readonly symbols: Symbols;
  readonly computed: Symbols;
  readonly before: Expression;
  readonly after: Expression;
  /** The condition, if it was given as WGSL. */
  readonly where: Expression | undefined;
}

/** A rewrite of expressions. `rulePass` applies it, `checkPass` tests it and `proveRule` proves it. */
export interface Rule {
  /** Its two sides, as in `$x * 2 => $x + $x`. */
  readonly name: string;
  readonly conditions: Conditions;
  /** The variables that match only constants. */
  readonly constants: readonly string[];
  /** Each choice of types at which it applies. Matching, checking and proving all go by this one list. */
  readonly typings: readonly Typing[];
}

/** The name of the type of the left side. */
const RESULT_TYPE = "$T";

class Pattern extends Snippet {
  readonly syntax: Syntax.Expression;
  readonly variables: readonly Syntax.Name[];

  constructor(text: string, place: string) {
    super(text, place);
    this.syntax = this.parse((parser) => parser.wholeExpression());
    this.variables = variablesIn(this.syntax);
  }

  refuse(message: string, span = this.syntax.span): never {
    throw this.error(new SourceError("pattern", message, span));
  }

  requireAmong(known: readonly string[]): void {
    const stray = this.variables.find(({ text }) => text !== RESULT_TYPE && !known.includes(text));
    if (stray) this.refuse(`'${stray.text}' is not on the left side${suggestion(stray.text, known)}`, stray.span);
  }
}

/** Whether some of a rule's conditions are JavaScript, which takes constants one component at a time. */
export const hasFunctions = ({ where, computed = {} }: Conditions): boolean =>
  typeof where === "function" || Object.keys(computed).length > 0;

/** Works out the typings of one rule. */
class Typer {
  /** Why the first choice of types that failed did so. */
  firstFault: TypeError | undefined = undefined;
  readonly constants: readonly string[];
  private readonly left: Pattern;
  private readonly right: Pattern;
  private readonly where: Pattern | undefined;
  private readonly conditions: Conditions;

  constructor(left: Pattern, right: Pattern, where: Pattern | undefined, conditions: Conditions) {
    this.left = left;
    this.right = right;
    this.where = where;
    this.conditions = conditions;
    const tested = where?.variables.map(({ text }) => text).filter((name) => name !== RESULT_TYPE) ?? [];
    this.constants = [...new Set([...(conditions.constants ?? []), ...tested])];
  }

  typing(symbols: Symbols): Typing | undefined {
    const before = attempt(() => checkerFor(symbols).expression(this.left.syntax));
    if (before instanceof SourceError) return this.fail(this.left, before, symbols);
    // `u32($x)` of a u32 is no operation at all.
    if (before.kind === "value" || before.kind === "constant") return undefined;
    const functions = this.conditions.functions?.map((fn) => [fn.name, { fn }] as const) ?? [];
    const others: (readonly [string, Meaning])[] = [[internalName(RESULT_TYPE), { type: before.type }], ...functions];

    const where = this.where && this.condition(this.where, symbols, others);
    if (this.where && !where) return undefined;
    for (const computed of this.computedSymbols(symbols)) {
      const checker = checkerFor(new Map([...symbols, ...computed]), others);
      const after = attempt(() => checker.expression(this.right.syntax, before.type, "the right side"));
      if (!(after instanceof SourceError)) return { symbols, computed, before, after, where };
      this.fail(this.right, after, symbols);
    }
    return undefined;
  }

  private condition(
    pattern: Pattern,
    symbols: Symbols,
    others: (readonly [string, Meaning])[],
  ): Expression | undefined {
    const where = attempt(() => checkerFor(symbols, others).expression(pattern.syntax));
    if (where instanceof SourceError) return this.fail(pattern, where, symbols);
    if (where.has & ORDERED) pattern.refuse("a condition must be known before the shader runs");
    if (isNumeric(where.type) && scalarOf(where.type) === bool) return where;
    const message = `a condition must be bool, but this is ${where.type.name}`;
    return this.fail(pattern, new SourceError("pattern", message, pattern.syntax.span), symbols);
  }

  /** A computed constant is as wide as those that it is computed from. It has their scalar, if that will do. */
  private computedSymbols(symbols: Symbols): Symbols[] {
    const { conditions } = this;
    const types = this.constants.map((name) => symbols.get(name)?.type as NumericType);
    const width = Math.max(1, ...types.map(({ count }) => count));
    const lineUp = types.every(({ kind, count }) => kind === "scalar" || (kind === "vector" && count === width));
    if (hasFunctions(conditions) && !lineUp) return [];
    const scalars = new Set([...types.map(scalarOf), ...scalarTypes()]);
    const candidates = [...scalars].map((scalar) => scalarOrVector(scalar, width));
    let choices: Symbols[] = [new Map()];
    for (const name of Object.keys(conditions.computed ?? {})) {
      const own = candidates.filter((type) => allows(conditions, name, type)).map((type) => new Sym("let", name, type));
      choices = choices.flatMap((choice) => own.map((symbol) => new Map([...choice, [name, symbol]])));
    }
    return choices;
  }

  private fail(pattern: Pattern, fault: SourceError, symbols: Symbols): undefined {
    this.firstFault ??= pattern.error(noTypesFor(fault, symbols));
  }
}

/**
 * A rewrite from one WGSL expression to another, as in `rule("$x * 2", "$x + $x")`. `$x` stands for any expression, at
 * each scalar, vector or matrix type for which both sides are well typed. A variable that is used twice on the left
 * matches only equal expressions with no effects. Operands are evaluated as they were: once, and in order. `$T` is the
 * type of the left side. A fault in a pattern throws a `TypeError` that points into it.
 */
export function rule(before: string, after: string, conditions: Conditions = {}): Rule {
  if (typeof before !== "string" || typeof after !== "string")
    throw new TypeError('a rule needs two pieces of WGSL, as in rule("$x * 2", "$x + $x")');
  const name = `${before.trim()} => ${after.trim()}`.replace(/\s+/g, " ");
  const owner = `the rule '${name}'`;
  const left = new Pattern(before, `the left side of ${owner}`);
  const right = new Pattern(after, `the right side of ${owner}`);
  const variables = [...new Set(left.variables.map(({ text }) => text))];
  const misplaced = left.variables.find(({ text }) => text === RESULT_TYPE);
  if (misplaced)
    left.refuse(`'${RESULT_TYPE}' is the type of the left side, so only the right can use it`, misplaced.span);

  requireConditions(conditions, variables, owner);
  const where =
    typeof conditions.where === "string" ? new Pattern(conditions.where, `the condition of ${owner}`) : undefined;
  where?.requireAmong(variables);
  right.requireAmong([...variables, ...Object.keys(conditions.computed ?? {})]);

  const typer = new Typer(left, right, where, conditions);
  const inference = new Inference((variable, type) => allows(conditions, variable, type));
  const typings = left.locating(() => inference.typingsOf(left.syntax)).flatMap((each) => typer.typing(each) ?? []);
  if (typings.length > 0) return { name, conditions, constants: typer.constants, typings };
  if (typer.firstFault) throw typer.firstFault;
  return left.refuse("the left side must be an operation on a variable, at a type that the conditions allow");
}

export const isRule = (value: unknown): value is Rule => Array.isArray((value as Rule | undefined)?.typings);
