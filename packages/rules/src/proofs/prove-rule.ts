import { bool, type Constant, i32, make, type Sym, scalarOf, splat, type Type } from "@nanoshade/ir";
import { type KeysOf, requireKnownKeys } from "@nanoshade/pipeline";
import type { Constants, Variable } from "../patterns/conditions.ts";
import { admitted } from "../patterns/constants.ts";
import { describeTypes } from "../patterns/infer.ts";
import { hasFunctions, isRule, type Rule, type Typing } from "../patterns/rule.ts";
import { encode, Inexpressible, widthOf } from "./encode.ts";
import { type Answer, Solver } from "./solver.ts";
import { apply, scriptFor, test, unknown, unknownsIn, type Word } from "./words.ts";

/** What `proveRule` takes beside its rule. */
export interface ProofOptions {
  /** Prove the rule only for these values of its constants. A rule with `computed` constants can be proved no other way. */
  readonly at?: readonly Constants[];
  /** Milliseconds for the whole rule, after which the answer is "unknown". 20,000 unless given. */
  readonly timeout?: number;
}

/** A scalar, or the components of a vector. A `bool` is 0 or 1. */
type Plain = number | readonly number[];

/** Operands for which the two sides of a rule differ. */
export interface Counterexample {
  readonly types: Readonly<Record<Variable, string>>;
  readonly values: Readonly<Record<Variable, Plain>>;
  readonly before: Plain;
  readonly after: Plain;
}

/** What `proveRule` found. */
export interface Proof {
  /** "proved" means at every type that the rule matches, for all operands, and for all constants or those in `at`. */
  readonly verdict: "proved" | "counterexample" | "unknown";
  /** The verdict in a sentence, with the counterexample or with what could not be decided. */
  readonly message: string;
  /** Each case that was proved, such as `$x: u32`, whatever the verdict. */
  readonly proved: readonly string[];
  readonly counterexample?: Counterexample;
}

const OPTION_KEYS: KeysOf<ProofOptions> = { at: true, timeout: true };

const DEFAULT_TIMEOUT = 20_000;
const LONGEST_TIMEOUT = 2 ** 30;

/** Where conditions cannot be read, a counterexample is looked for at the first few of these that they admit. */
const SAMPLES = [0, 1, 2, 3, -1, 4, 7, 8, 31, 32, 255, -4, 65536, 2 ** 31 - 1, -(2 ** 31)];
const MOST_SAMPLES = 12;

/** "vacuous": the conditions never hold. */
type Outcome = "proved" | "vacuous" | Counterexample | { readonly reason: string };

const OUT_OF_TIME = { reason: "the solver ran out of time" };

const solver = /* @__PURE__ */ new Solver("z3-solver");

function plain(type: Type, words: readonly number[]): Plain {
  const numbers = words.map((word) => (scalarOf(type) === i32 ? word | 0 : word));
  return type.kind === "scalar" ? numbers[0] : numbers;
}

const shown = (value: Plain): string => (typeof value === "number" ? `${value}` : `(${value.join(", ")})`);

/** A constant with a number in every component, unless its type cannot hold that. */
function constantOf(type: Type, value: number): Constant | undefined {
  const scalar = scalarOf(type);
  const held = scalar === bool ? value & 1 : scalar === i32 ? value | 0 : value >>> 0;
  return held === value ? make.constant(type, splat(type, held)) : undefined;
}

class Prover {
  private readonly rule: Rule;
  private readonly deadline: number;
  /** The components of a vector mostly pose the problem that its scalar did. */
  private readonly answers = new Map<string, Answer>();

  constructor(rule: Rule, timeout: number) {
    this.rule = rule;
    this.deadline = performance.now() + timeout;
  }

  /** For all constants. */
  async open(typing: Typing): Promise<Outcome> {
    const { rule } = this;
    if (!hasFunctions(rule.conditions)) return this.decide(typing, new Map());
    // What holds without the condition holds with it.
    if (typing.computed.size === 0 && (await this.decide(typing, new Map())) === "proved") return "proved";
    let samples: Constants[] = [{}];
    for (const name of rule.constants)
      samples = samples
        .slice(0, SAMPLES.length ** 2)
        .flatMap((others) => SAMPLES.map((value) => ({ ...others, [name]: value })));
    for (const constants of samples.filter((each) => this.fixed(typing, each)).slice(0, MOST_SAMPLES)) {
      const outcome = await this.at(typing, constants);
      if (typeof outcome === "object" && "values" in outcome) return outcome;
    }
    return { reason: "a condition or a computed constant is JavaScript: write it as WGSL, or give 'at'" };
  }

  async at(typing: Typing, constants: Constants): Promise<Outcome> {
    const fixed = this.fixed(typing, constants);
    return fixed ? this.decide(typing, fixed) : "vacuous";
  }

  /** All the constants of a rule, if it applies at these. */
  private fixed(typing: Typing, constants: Constants): Map<Sym, Constant> | undefined {
    const operands = new Map<Sym, Constant>();
    for (const name of this.rule.constants) {
      const symbol = typing.symbols.get(name) as Sym;
      const constant = constantOf(symbol.type, constants[name as Variable]);
      if (!constant) return undefined;
      operands.set(symbol, constant);
    }
    const computed = admitted(this.rule, typing, operands);
    return computed && new Map([...operands, ...computed]);
  }

  private async decide(typing: Typing, fixed: ReadonlyMap<Sym, Constant>): Promise<Outcome> {
    const values = new Map<Sym, readonly Word[]>();
    for (const symbol of typing.symbols.values()) {
      const word = (): Word => (scalarOf(symbol.type) === bool ? apply("bvand", unknown(), 1) : unknown());
      values.set(symbol, Array.from({ length: widthOf(symbol.type) }, word));
    }
    for (const [symbol, constant] of fixed) values.set(symbol, encode(constant, values));
    const [before, after] = [encode(typing.before, values), encode(typing.after, values)];
    const conditions = typing.where ? encode(typing.where, values) : [];
    if (conditions.length > 0) {
      const satisfied = await this.solve(conditions, []);
      if (typeof satisfied === "string") return satisfied === "impossible" ? "vacuous" : OUT_OF_TIME;
    }
    for (const [i, word] of before.entries()) {
      const differs = test("distinct", word, after[i]);
      const involved = unknownsIn(differs);
      const relevant = conditions.filter((each) => [...unknownsIn(each)].some((other) => involved.has(other)));
      const quick = await this.solve([differs, ...relevant], []);
      if (quick === "impossible") continue;
      const outcome =
        quick === "unknown"
          ? OUT_OF_TIME
          : await this.refute(typing, [differs, ...conditions], values, [before, after]);
      if (outcome) return outcome;
    }
    return "proved";
  }

  /** Nothing if the claims cannot all hold. Small numbers make a counterexample that is easier to follow. */
  private async refute(
    { symbols, before: { type } }: Typing,
    claims: readonly Word[],
    values: ReadonlyMap<Sym, readonly Word[]>,
    sides: readonly (readonly Word[])[],
  ): Promise<Outcome | undefined> {
    const inputs = [...symbols.values()].flatMap((symbol) => values.get(symbol) as Word[]);
    const wanted = [...inputs, ...sides.flat()];
    const open = inputs.filter((word) => unknownsIn(word).size > 0);
    let answer: Answer = "impossible";
    for (const bound of [1, 8, undefined]) {
      const small = bound ? open.map((word) => test("bvule", apply("bvadd", word, bound), 2 * bound)) : [];
      if (typeof answer === "string") answer = await this.solve([...claims, ...small], wanted);
    }
    if (typeof answer === "string") return answer === "unknown" ? OUT_OF_TIME : undefined;
    const rest = [...answer];
    const next = (of: Type): Plain => plain(of, rest.splice(0, widthOf(of)));
    return {
      types: Object.fromEntries([...symbols].map(([name, symbol]) => [name, symbol.type.name])),
      values: Object.fromEntries([...symbols].map(([name, symbol]) => [name, next(symbol.type)])),
      before: next(type),
      after: next(type),
    };
  }

  private async solve(claims: readonly Word[], wanted: readonly Word[]): Promise<Answer> {
    const script = scriptFor(claims, wanted);
    const answer = this.answers.get(script) ?? (await solver.solve(claims, wanted, this.deadline - performance.now()));
    this.answers.set(script, answer);
    return answer;
  }
}

function inexpressible(error: unknown): Outcome {
  if (error instanceof Inexpressible) return { reason: `it has ${error.message}` };
  throw error;
}

async function prove(rule: Rule, { at, timeout = DEFAULT_TIMEOUT }: ProofOptions): Promise<Proof> {
  const prover = new Prover(rule, timeout);
  const proved: string[] = [];
  const doubts: string[] = [];
  for (const constants of at ?? [undefined]) {
    const given = Object.entries(constants ?? {}).map(([name, value]) => `${name} = ${value}`);
    const outcomes: Outcome[] = [];
    for (const typing of rule.typings) {
      const outcome = await attempted(prover, typing, constants).catch(inexpressible);
      const name = [describeTypes(typing.symbols), ...given].join(", ");
      outcomes.push(outcome);
      if (outcome === "proved") proved.push(name);
      if (typeof outcome === "string") continue;
      if ("reason" in outcome) doubts.push(`at ${name}, ${outcome.reason}`);
      else return refuted(rule, outcome, proved);
    }
    if (outcomes.every((outcome) => outcome === "vacuous"))
      doubts.push(constants ? `it does not apply at ${given.join(", ")}` : "its condition never holds");
  }
  if (doubts.length === 0) {
    const scope = at ? " at the constants given" : "";
    return { verdict: "proved", message: `'${rule.name}' is proved${scope}`, proved };
  }
  const counts = `Cases proved: ${proved.length} of ${proved.length + doubts.length}`;
  return { verdict: "unknown", message: `'${rule.name}' is not proved: ${doubts[0]}. ${counts}`, proved };
}

async function attempted(prover: Prover, typing: Typing, constants: Constants | undefined): Promise<Outcome> {
  // A case with floats must stay in doubt, even where no integer fits its constants.
  for (const { type } of typing.symbols.values()) widthOf(type);
  return constants ? prover.at(typing, constants) : prover.open(typing);
}

function refuted({ name }: Rule, counterexample: Counterexample, proved: readonly string[]): Proof {
  const { types, values, before, after } = counterexample;
  const operands = Object.entries(values).map(
    ([variable, value]) => `${variable}: ${types[variable as Variable]} = ${shown(value)}`,
  );
  const message = `'${name}' is wrong: with ${operands.join(", ")}, the left side is ${shown(before)} and the right is ${shown(after)}`;
  return { verdict: "counterexample", message, proved, counterexample };
}

/**
 * Proves that the two sides of a rule are equal for all operands, or finds operands for which they are not. It decides
 * rules of integers and booleans, and says "unknown" of the rest. It needs the package `z3-solver`.
 */
export async function proveRule(rule: Rule, options: ProofOptions = {}): Promise<Proof> {
  if (!isRule(rule)) throw new TypeError("proveRule needs what rule gives");
  requireKnownKeys(options, OPTION_KEYS, "proveRule");
  const { at, timeout = DEFAULT_TIMEOUT } = options;
  if (typeof timeout !== "number" || !(timeout > 0 && timeout <= LONGEST_TIMEOUT))
    throw new TypeError(`'timeout' must be from 1 to ${LONGEST_TIMEOUT} milliseconds, but is ${timeout}`);
  if (at !== undefined && !(Array.isArray(at) && at.length > 0))
    throw new TypeError("'at' must list at least one set of constants");
  for (const constants of at ?? []) {
    requireKnownKeys(
      constants,
      Object.fromEntries(rule.constants.map((name) => [name, true])),
      `the rule '${rule.name}'`,
      "constant",
    );
    const missing = rule.constants.find((name) => !Number.isInteger(constants[name]));
    if (missing) throw new TypeError(`'at' needs an integer for ${missing}`);
  }
  return solver.inTurn(() => prove(rule, options));
}
