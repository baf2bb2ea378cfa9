import {
  bool,
  decides,
  type Expression,
  fold,
  Has,
  make,
  mapShared,
  type Node,
  rootOf,
  Scalars,
  type Sym,
  storedType,
  type Tree,
  type TreeFunction,
  walk,
  withArgs,
} from "@nanoshade/ir";
import { isLocal } from "./value-flow.ts";

const EAGER: Readonly<Record<string, "&&" | "||" | undefined>> = { "&": "&&", "|": "||" };

/** A value that is more steps than this from its constants is not known. */
const MAX_DEPTH = 64;

/** Finds the booleans and integers that are the same constant in every run. Floats are left to the device. */
export class KnownValues {
  /** Everything that goes into each `let`, parameter and variable of an invocation's own. */
  private readonly sources = new Map<unknown, Expression[]>();
  /** The variables, and the parameters that are pointers, that may be written after their declaration. */
  private readonly written = new Set<unknown>();
  /** Those that change in ways that `sources` lacks. */
  private readonly unknown = new Set<unknown>();
  private readonly values = new Map<unknown, Expression | undefined>();

  constructor({ globals, functions }: Tree) {
    const bySymbol = new Map(functions.map((fn) => [fn.symbol, fn]));
    for (const { symbol, initializer } of globals) if (isLocal(make.use(symbol))) this.declare(symbol, initializer);
    for (const { body } of functions) walk(body, (node) => this.note(node, bySymbol));
  }

  /** The constant that an expression comes to, if no effect is lost with it. Otherwise the expression. */
  of(expression: Expression, depth = 0): Expression {
    if (depth > MAX_DEPTH || expression.type.kind !== "scalar" || expression.type.bit & Scalars.float)
      return expression;
    if (expression.kind === "value") return this.heldBy(expression.op, depth) ?? expression;
    if (expression.kind === "load") {
      const [pointer] = expression.args;
      return (pointer.args.length === 0 && isLocal(pointer) && this.heldBy(pointer.op, depth)) || expression;
    }
    if (expression.kind !== "builtin" && expression.kind !== "logical") return expression;
    const args = mapShared<Expression>(expression.args, (arg) => this.of(arg, depth + 1));
    const operator =
      expression.kind === "logical" ? expression.op : expression.type === bool && EAGER[expression.op.name];
    if (operator && expression.kind === "logical" && decides(operator, args[0])) return args[0];
    const isPure = !(expression.has & (Has.Call | Has.Effect));
    const deciding = operator && isPure && args.find((arg) => decides(operator, arg));
    if (deciding) return deciding;
    if (args.some(({ kind, type }) => kind !== "constant" || type.bit & Scalars.float)) return expression;
    return expression.kind === "logical" ? args[1] : fold(withArgs(expression, args));
  }

  private heldBy(holder: unknown, depth: number): Expression | undefined {
    if (this.values.has(holder) || this.unknown.has(holder)) return this.values.get(holder);
    // One that goes into itself is not known.
    this.values.set(holder, undefined);
    const [first, ...others] = (this.sources.get(holder) ?? []).map((source) => this.of(source, depth + 1));
    const isSame = (other: Expression): boolean =>
      first.kind === "constant" && other.kind === "constant" && other.op.value === first.op.value;
    if (first && isSame(first) && others.every(isSame)) this.values.set(holder, first);
    return this.values.get(holder);
  }

  private add(holder: unknown, source: Expression): void {
    if (!this.sources.get(holder)?.push(source)) this.sources.set(holder, [source]);
  }

  private declare(variable: Sym, initializer: Expression | undefined): void {
    const type = storedType(variable.type);
    if (type.kind === "scalar") this.add(variable, initializer ?? make.zero(type));
  }

  private note(node: Node, functions: ReadonlyMap<Sym, TreeFunction>): void {
    if (node.kind === "let") this.add(node.op, node.args[0]);
    else if (node.kind === "var") this.declare(node.op, node.args[0]);
    else if (node.kind === "store") {
      const { op } = rootOf(node.args[0]);
      this.written.add(op);
      this.add(op, node.args[1]);
    } else if (node.kind === "call") {
      for (const [i, { symbol }] of (functions.get(node.op) as TreeFunction).parameters.entries()) {
        this.pass(node.args[i], symbol);
      }
    }
  }

  /** A callee comes before its callers, so all its stores have been seen. */
  private pass(arg: Expression, parameter: Sym): void {
    this.add(parameter, arg.type.kind === "pointer" && isLocal(arg) ? make.load(arg) : arg);
    if (arg.type.kind !== "pointer" || !this.written.has(parameter)) return;
    const { op } = rootOf(arg);
    this.written.add(op);
    this.unknown.add(op);
  }
}
