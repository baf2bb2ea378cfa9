/** What can stand in the holes of a template, and how the checker is to see each. */
import {
  abstractFloat,
  abstractInt,
  behaviorOf,
  bool,
  type Constant,
  clone,
  type Expression,
  type FunctionHeader,
  make,
  node,
  type Statement,
  Sym,
  type Type,
  voidType,
  walk,
} from "@nanoshade/ir";
import { NO_SPAN } from "@nanoshade/pipeline";
import type { Meaning } from "@nanoshade/wgsl";
import type { Fillings } from "../instantiate.ts";

/**
 * What `${…}` can hold in a template. A number is like one written with no suffix. A pointer, or the symbol of a
 * variable, stands for the memory as a variable's name does.
 */
export type Hole =
  Expression | Sym | Type | FunctionHeader | number | bigint | boolean | Statement | readonly Statement[];

const isObject = (hole: unknown): hole is object => typeof hole === "object" && hole !== null;
const isNode = (hole: unknown): hole is Expression | Statement => isObject(hole) && "args" in hole && "has" in hole;
const isStatement = (hole: unknown): hole is Statement => isNode(hole) && hole.type === voidType;

export const holdsStatements = (hole: unknown): hole is Statement | readonly Statement[] =>
  Array.isArray(hole) ? hole.every(isStatement) : isStatement(hole);

/** A call that gives no value is a statement in all but form. */
const asStatement = (given: Statement | Expression): Statement =>
  given.kind === "call" || given.kind === "builtin"
    ? make.statement("evaluate", undefined, [given], given.span)
    : (given as Statement);

function literalOf(hole: number | bigint | boolean): Constant | undefined {
  if (typeof hole === "boolean") return make.constant(bool, Number(hole));
  if (typeof hole === "bigint" || (Number.isInteger(hole) && !Object.is(hole, -0))) {
    const whole = BigInt(hole);
    if (BigInt.asIntN(64, whole) === whole) return make.constant(abstractInt, whole);
  }
  return typeof hole === "number" && Number.isFinite(hole) ? make.constant(abstractFloat, hole) : undefined;
}

/** The holes of one use of a template. */
export class Holes implements Fillings {
  readonly operands = new Map<Sym, Expression>();
  readonly statements = new Map<Statement, readonly Statement[]>();
  /** What the holes of statements declare. */
  private readonly declared = new Set<unknown>();
  private readonly hidesConstants: boolean;

  /** With `hidesConstants`, the checker takes an expression that is a constant for any other value. */
  constructor(hidesConstants: boolean) {
    this.hidesConstants = hidesConstants;
  }

  /** Takes in the next hole. Gives nothing if it holds nothing that a template can use. */
  add(hole: unknown, name: string): Meaning | undefined {
    if (typeof hole === "number" || typeof hole === "bigint" || typeof hole === "boolean") {
      const constant = literalOf(hole);
      return constant && { constant };
    }
    if (holdsStatements(hole)) return this.addStatements([hole].flat(), name);
    if (isNode(hole)) return this.addOperand(hole as Expression, name);
    if (hole instanceof Sym)
      return ["function", "label", "const"].includes(hole.kind) ? undefined : this.addOperand(make.use(hole), name);
    if (isObject(hole) && "parameters" in hole) return { fn: hole as FunctionHeader };
    return isObject(hole) && "traits" in hole ? { type: hole as Type } : undefined;
  }

  /** Operands are evaluated first, so they cannot see what the statements declare. */
  isOutOfScope(hole: unknown): boolean {
    let found = this.declared.has(hole);
    if (isNode(hole) && !isStatement(hole)) walk(hole, ({ op }) => (found ||= this.declared.has(op)));
    return found;
  }

  private addOperand(operand: Expression, name: string): Meaning {
    if (operand.kind === "constant" && !this.hidesConstants) return { constant: operand };
    // The length of an array may be an override.
    if (operand.kind === "value" && operand.op.kind === "override") return { symbol: operand.op };
    for (const [symbol, other] of this.operands) if (other === operand) return { symbol };
    const symbol = new Sym(operand.type.kind === "pointer" ? "var" : "let", name, operand.type);
    this.operands.set(symbol, operand);
    return { symbol };
  }

  private addStatements(given: readonly Statement[], name: string): Meaning {
    const block = make.block(given.map(asStatement));
    const declared: Sym[] = [];
    walk(block, ({ kind, op }) => (kind === "let" || kind === "var" || kind === "labelled") && declared.push(op));
    // The first use keeps its symbols, since code after the template may name them.
    const isRepeated = declared.some((symbol) => this.declared.has(symbol));
    for (const symbol of declared) this.declared.add(symbol);
    // To the code around it, the stand-in is a call, and so may do anything.
    const statement = asStatement(node("call", voidType, new Sym("function", name, voidType), [], NO_SPAN));
    this.statements.set(statement, (isRepeated ? clone(block) : block).args);
    return { statement, behavior: behaviorOf(block) };
  }
}
