import {
  Builder,
  type BuiltinCall,
  bool,
  type Expression,
  everyComponent,
  oppositeOf,
  Scalars,
  withArgs,
  withValue,
} from "@nanoshade/ir";
import { functionPass } from "./support/function-pass.ts";
import { identities, type Term } from "./support/identities.ts";
import { hasOnlyAtoms, rewriteValues, type Site, sameAtom } from "./support/values.ts";

/** Tells 0 from -0. */
const is = (operand: Expression, number: number): boolean =>
  operand.kind === "constant" && everyComponent(operand.op.value, (component) => Object.is(component, number));

function termOf(operand: Expression, x: Expression): Term | undefined {
  if (sameAtom(operand, x)) return "x";
  if (is(operand, 0)) return "0";
  if (is(operand, 1)) return operand.type.bit === Scalars.bool ? "~0" : "1";
  return is(operand, -1) || is(operand, 2 ** 32 - 1) ? "~0" : undefined;
}

/** Integer operators for which `(x op a) op b` is `x op (a op b)`, and the operands can swap. */
const ASSOCIATIVE = new Set(["+", "*", "&", "|", "^", "min", "max"]);

/** The rules for one call, all of whose operands are atoms. */
class Algebra extends Builder {
  private readonly site: Site;

  constructor(site: Site) {
    super();
    this.site = site;
  }

  simplify(call: BuiltinCall): Expression | undefined {
    const { op, type, args, span } = call;
    this.span = span;
    if (op.form === "unary") return this.unary(call, args[0]);
    if (op.name === "select") return this.select(args[0], args[1], args[2]);
    if (op.name === "all" || op.name === "any") return args[0].type === bool ? args[0] : undefined;
    if (args.length !== 2 || args[0].type.kind === "matrix" || args[1].type.kind === "matrix") return undefined;
    const isExact = !(args[0].type.bit & Scalars.float);
    // With the constant on the right, each rule needs to be written only one way.
    const isSwapped =
      args[0].kind === "constant" && (isExact ? ASSOCIATIVE.has(op.name) : op.name === "+" || op.name === "*");
    const [a, b] = isSwapped ? [args[1], args[0]] : args;
    const result = isExact ? this.exact(call, a, b) : this.float(call, a, b);
    return result && this.splat(result, type);
  }

  /** The operands of a call to this builtin, if that is what defines a value. */
  private match(value: Expression, name: string, count: number): readonly Expression[] | undefined {
    const definition = this.site.definitionOf(value);
    const isMatch =
      definition.kind === "builtin" &&
      !definition.op.qualifiers &&
      definition.op.name === name &&
      definition.args.length === count;
    return isMatch ? definition.args : undefined;
  }

  private unary({ op }: BuiltinCall, operand: Expression): Expression | undefined {
    const inner = this.site.definitionOf(operand);
    if (inner.kind !== "builtin" || inner.op.qualifiers) return undefined;
    if (inner.op === op) return inner.args[0];
    const opposite = op.name === "!" ? oppositeOf(inner) : undefined;
    return opposite && this.op(opposite, ...inner.args);
  }

  private select(no: Expression, yes: Expression, condition: Expression): Expression | undefined {
    if (is(condition, 0) || sameAtom(no, yes)) return no;
    if (is(condition, 1)) return yes;
    const negated = this.match(condition, "!", 1);
    if (negated) return this.op("select", yes, no, negated[0]);
    if (no.type !== condition.type) return undefined;
    if (is(no, 0) || sameAtom(no, condition)) return this.op("&", condition, yes);
    if (is(yes, 1) || sameAtom(yes, condition)) return this.op("|", condition, no);
    return is(no, 1) && is(yes, 0) ? this.not(condition) : undefined;
  }

  /** Only what gives the same bits for every operand: `x + 0.0` is not `x` for -0, nor is `x * 0.0` zero. */
  private float(call: BuiltinCall, a: Expression, b: Expression): Expression | undefined {
    const { name } = call.op;
    if (name === "+" || name === "-") {
      if (is(b, name === "+" ? -0 : 0)) return a;
      const negated = this.match(b, "-", 1);
      return negated && this.op(name === "+" ? "-" : "+", a, negated[0]);
    }
    if (name !== "*" && name !== "/") return undefined;
    if (is(b, 1)) return a;
    if (name === "/" || a.type.kind !== "vector" || a.type !== b.type) return undefined;
    // A vector can be multiplied by a scalar as it is.
    const position = call.args.findIndex((arg) => this.splatOf(arg));
    if (position < 0) return undefined;
    return withArgs(call, call.args.with(position, this.splatOf(call.args[position]) as Expression));
  }

  private splatOf(vector: Expression): Expression | undefined {
    const { kind, args } = this.site.definitionOf(vector);
    return kind === "construct" && args.length === 1 ? args[0] : undefined;
  }

  /** Integers and booleans. */
  private exact(call: BuiltinCall, a: Expression, b: Expression): Expression | undefined {
    const { name } = call.op;
    const identity = this.identity(call, a, b);
    if (identity || b.kind !== "constant" || !ASSOCIATIVE.has(name)) return identity;
    const inner = this.match(a, name, 2);
    const known = inner?.findIndex(({ kind }) => kind === "constant") ?? -1;
    return inner && known >= 0 ? this.op(call.op, inner[1 - known], this.op(call.op, inner[known], b)) : undefined;
  }

  private identity({ op: { name }, type }: BuiltinCall, a: Expression, b: Expression): Expression | undefined {
    const operand = termOf(b, a);
    if (operand === undefined) return undefined;
    if (a.type === bool && operand !== "x" && (name === "==" || name === "!="))
      return (operand === "0") === (name === "!=") ? a : this.not(a);
    const result = identities().get(name)?.[operand];
    if (result === undefined || result === "x") return result && a;
    // A mask keeps the name that its author gave it.
    return name === "&" || name === "|" ? b : this.constant(type, Number(result));
  }
}

/** Between i32 and u32, a conversion and a bitcast both keep the bits. */
const keepsBits = ({ kind, type, args }: Expression): boolean =>
  (kind === "convert" || kind === "bitcast") && (type.bit & Scalars.integer) * (args[0].type.bit & Scalars.integer) > 0;

function simplifyCast(cast: Expression, operand: Expression, site: Site): Expression | undefined {
  if (operand.type === cast.type) return operand;
  const inner = site.definitionOf(operand);
  return keepsBits(cast) && keepsBits(inner) ? withArgs(cast, inner.args) : undefined;
}

/**
 * Applies identities of integers and booleans, and those few of floats that hold bit for bit.
 *
 * Before: `let a = (i + 1) + 2 / let b = !(i < n) / let c = x * 1.0 / let d = x + 0.0`
 * After:  `let a = i + 3 / let b = i >= n / let c = x / let d = x + 0.0`
 */
export const simplifyAlgebra = functionPass(
  "simplify-algebra",
  "Applies algebraic identities, never changing a float result",
  (fn) => {
    let algebra: Algebra | undefined;
    return rewriteValues(fn, {
      value(node, site) {
        if (!hasOnlyAtoms(node)) return undefined;
        if (node.kind === "convert" || node.kind === "bitcast") return simplifyCast(node, node.args[0], site);
        algebra ??= new Algebra(site);
        return node.kind === "builtin" && node.op.isConst && !node.op.qualifiers ? algebra.simplify(node) : undefined;
      },
      exit(exit, site) {
        const condition = exit.kind === "branch" ? site.definitionOf(exit.value as Expression) : undefined;
        if (condition?.kind !== "builtin" || condition.op.name !== "!") return undefined;
        return withValue(exit, condition.args[0], exit.targets.toReversed());
      },
    });
  },
);
