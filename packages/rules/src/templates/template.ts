import {
  type Block,
  Builder,
  type Expression,
  functionOf,
  Has,
  type Node,
  type TreeFunction,
  type Type,
  voidType,
  withArgs,
} from "@nanoshade/ir";
import { makeSpan, SourceError } from "@nanoshade/pipeline";
import { FragmentChecker, type FragmentParser, type Meaning, type Syntax } from "@nanoshade/wgsl";
import { Instantiator } from "../instantiate.ts";
import { evaluateOnce } from "../operands.ts";
import { internalName, Snippet } from "../snippet.ts";
import { asHelper } from "./helpers.ts";
import { type Hole, Holes, holdsStatements } from "./holes.ts";

/** A tag for a template literal. */
type Tag<Result> = (strings: TemplateStringsArray, ...holes: readonly Hole[]) => Result;

/** One way to read a template. */
interface Form<Parsed, Checked> {
  readonly name: string;
  parse(parser: FragmentParser): Parsed;
  check(checker: FragmentChecker, parsed: Parsed): Checked;
}

interface Text {
  readonly snippet: Snippet;
  readonly parsed: unknown;
  /** Where each hole is in the snippet. */
  readonly offsets: readonly number[];
}

/** JavaScript gives each template in a program one array of strings. The key says which holes hold statements. */
const TEXTS = new WeakMap<TemplateStringsArray, Map<string, Text>>();

const holeName = (position: number): string => `$${position + 1}`;

const refusalAt = (offsets: readonly number[], position: number, message: string): SourceError =>
  new SourceError("template", message, makeSpan(offsets[position], offsets[position] + holeName(position).length));

function textOf(form: Form<unknown, unknown>, strings: TemplateStringsArray, holes: readonly Hole[]): Text {
  if (!Array.isArray(strings?.raw))
    throw new TypeError(`template.${form.name} is for a template literal, which follows it with no parentheses`);
  const areStatements = holes.map(holdsStatements);
  const key = `${form.name} ${areStatements}`;
  const known = TEXTS.get(strings) ?? new Map<string, Text>();
  if (!known.has(key)) {
    // Statements are parsed as a call to the hole, whose brackets the reader is spared.
    const joined = (call: string, count: number): string =>
      holes
        .slice(0, count)
        .reduce<string>(
          (text, _, i) => text + holeName(i) + (areStatements[i] ? call : "") + strings[i + 1],
          strings[0],
        );
    const snippet = new Snippet(joined("   ", holes.length), "a template");
    const offsets = holes.map((_, i) => joined("();", i).length);
    // Text or nothing, in place of an operator or of statements, would otherwise show only as a syntax error.
    const stray = holes.findIndex((hole: unknown) => hole === undefined || hole === null || typeof hole === "string");
    if (stray >= 0) {
      snippet.locating(() => {
        throw refusalAt(offsets, stray, unusable(holes[stray]));
      });
    }
    const parsed = snippet.parse(form.parse, joined("();", holes.length));
    TEXTS.set(strings, known.set(key, { snippet, parsed, offsets }));
  }
  return known.get(key) as Text;
}

function unusable(hole: unknown): string {
  const shown = typeof hole === "string" ? "text" : typeof hole === "object" && hole !== null ? "this object" : hole;
  return `a hole takes an expression, a variable, a type, a function, a finite number or statements, but not ${String(shown)}`;
}

/** A function has no place before it where an operand could be evaluated. */
const isLocal = ({ has, args }: Expression): boolean => (has & Has.Local) !== 0 || args.length > 0;

function checked<Parsed, Checked>(
  form: Form<Parsed, Checked>,
  strings: TemplateStringsArray,
  given: readonly Hole[],
): [Checked, Holes] {
  const { snippet, parsed, offsets } = textOf(form, strings, given);
  const check = (holes: Holes): [Checked, Holes] => {
    const meanings = new Map<string, Meaning>();
    for (const [i, hole] of given.entries()) {
      const name = holeName(i);
      const refusal = (message: string): SourceError => refusalAt(offsets, i, message);
      const meaning = holes.add(hole, name);
      if (!meaning) throw refusal(unusable(hole));
      if (holes.isOutOfScope(hole))
        throw refusal("this is evaluated first, but uses what an earlier hole declares: give it a template of its own");
      if (form.name === "function" && [...holes.operands.values()].some(isLocal))
        throw refusal("a function can name only constants, overrides and globals: make this a parameter");
      meanings.set(internalName(name), meaning);
    }
    return [form.check(new FragmentChecker(meanings), parsed as Parsed), holes];
  };
  return snippet.locating(() => {
    try {
      return check(new Holes(false));
    } catch (error) {
      // That a shader's constant overflows here is no fault in the template. It can wait for run time, as any value does.
      if (error instanceof SourceError && error.code === "invalid-constant" && form.name !== "function")
        return check(new Holes(true));
      throw error;
    }
  });
}

function filled<Code extends Node>(b: Builder, [code, { operands, statements }]: [Code, Holes]): Code {
  return new Instantiator(b, { operands: evaluateOnce(b, code, operands), statements }).copy(code);
}

function requireBuilder(b: unknown, name: string): void {
  if (!(b instanceof Builder)) throw new TypeError(`template.${name} needs a builder, as in template.${name}(b)\`…\``);
}

function expression(b: Builder, type?: Type): Tag<Expression> {
  requireBuilder(b, "expression");
  const form: Form<Syntax.Expression, Expression> = {
    name: "expression",
    parse: (parser) => parser.wholeExpression(),
    check: (checker, parsed) => checker.expression(parsed, type),
  };
  return (strings, ...holes) => filled(b, checked(form, strings, holes));
}

function statements(b: Builder, returnType: Type = voidType): Tag<[]> {
  requireBuilder(b, "statements");
  const form: Form<Syntax.Statement[], Block> = {
    name: "statements",
    parse: (parser) => parser.wholeStatements(),
    check: (checker, parsed) => checker.statements(parsed, returnType),
  };
  return (strings, ...holes) => {
    for (const statement of filled(b, checked(form, strings, holes)).args) b.emit(statement);
    return [];
  };
}

const FUNCTION: Form<Syntax.Fn, TreeFunction> = {
  name: "function",
  parse: (parser) => parser.wholeFunction(),
  check: (checker, parsed) => checker.function(parsed),
};

const helper: Tag<TreeFunction> = (strings, ...given) => {
  const [fn, holes] = checked(FUNCTION, strings, given);
  const b = new Builder();
  const instantiator = new Instantiator(b, holes);
  const parameters = fn.parameters.map((each) => ({ ...each, symbol: instantiator.fresh(each.symbol) }));
  const body = b.block(() => {
    for (const statement of instantiator.copy(fn.body).args) b.emit(statement);
  });
  return asHelper(functionOf({ ...fn, parameters }, withArgs(fn.body, body.args)));
};

/**
 * WGSL with holes. The expressions in the holes are evaluated first, once each and in order, as the arguments of a call
 * are. What the template declares has new symbols each time. A fault in it throws a `TypeError` that points into it.
 */
export const template = {
  /** ``template.expression(b)`${x} * 2` `` gives an expression, which has `type` if that is given. */
  expression,
  /**
   * ``template.statements(b)`if ${c} { ${body} }` `` adds statements through `b`. It gives `[]`, which a rule returns to
   * have them replace its statement. A `return` with a value needs `returnType`.
   */
  statements,
  /** ``template.function`fn twice(x: ${type}) -> ${type} { … }` `` gives a function. A call to it adds it to the module. */
  function: helper,
};
