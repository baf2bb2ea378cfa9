import {
  type Block,
  type BuiltinCall,
  builtinNamed,
  type Expression,
  type Global,
  Has,
  LIMITS,
  make,
  type Node,
  node,
  type Override,
  rootOf,
  Sym,
  type Tree,
  walk,
  withArgs,
} from "@nanoshade/ir";

/** Larger than any default that a person writes. Parts that are shared would otherwise be written out without bound. */
const MAX_NODES = 1024;

/** Finds the values in a module's code that are made of constants and overrides alone, as expressions of those. */
export class EarlyValues {
  /** The overrides that name the scalars found so far, each after those that it uses. */
  readonly added: Override[] = [];
  /** What each `let` and derived override stands for. */
  private readonly definitions = new Map<unknown, Expression>();
  /** What each load at the start of an entry point reads. */
  private readonly loaded = new Map<Node, Expression>();
  private readonly known = new Map<Node, Expression | undefined>();
  private readonly names = new Map<string, Expression>();
  private readonly numbers = new Map<unknown, number>();
  private readonly sizes = new Map<Node, number>();

  constructor({ overrides, globals, functions }: Tree) {
    for (const { symbol, derived, initializer } of overrides)
      if (derived && initializer) this.definitions.set(symbol, initializer);
    for (const { body, entryPoint } of functions) {
      walk(body, (node) => node.kind === "let" && this.definitions.set(node.op, node.args[0]));
      if (entryPoint) this.followStart(body, globals);
    }
  }

  /** The operation behind a name. */
  definitionOf(value: Expression): Expression {
    return this.definitions.get(value.op) ?? value;
  }

  /** Says that a node is the same as an expression of overrides. */
  define(node: Node, value: Expression): void {
    this.known.set(node, value);
  }

  of(value: Expression, depth = 0): Expression | undefined {
    if (!this.known.has(value))
      this.known.set(value, depth < LIMITS.expressionDepth ? this.find(value, depth + 1) : undefined);
    return this.known.get(value);
  }

  /** Memory is followed only as long as the code is straight and makes no calls. */
  private followStart({ args }: Block, globals: readonly Global[]): void {
    const contents = new Map<unknown, Expression | undefined>(
      globals.map(({ symbol, initializer }) => [symbol, initializer]),
    );
    for (const statement of args) {
      const { kind } = statement;
      if ((kind !== "let" && kind !== "var" && kind !== "store") || statement.has & Has.Call) return;
      walk(statement, (node) => {
        const whole = node.kind === "load" && contents.get(rootOf(node.args[0]).op);
        if (whole) this.loaded.set(node, partAt(node.args[0], whole));
      });
      if (kind === "var") contents.set(statement.op, statement.args[0]);
      if (kind !== "store") continue;
      const [pointer, value] = statement.args;
      contents.set(rootOf(pointer).op, pointer.kind === "variable" ? value : undefined);
    }
  }

  private find(value: Expression, depth: number): Expression | undefined {
    if (value.kind === "constant" || (value.kind === "value" && value.op.kind === "override")) return value;
    const source =
      value.kind === "load"
        ? this.loaded.get(value)
        : value.kind === "value"
          ? this.definitions.get(value.op)
          : undefined;
    if (source) return this.named(this.of(source, depth));
    if (value.args.length === 0 || value.kind === "load" || value.kind === "call") return undefined;
    const args = value.args.map((arg) => this.of(arg, depth)) as Expression[];
    if (!args.every(Boolean)) return undefined;
    const size = args.reduce((sum, arg) => sum + (this.sizes.get(arg) ?? 1), 1);
    const early = value.kind === "builtin" ? asConstCall(value, args) : withArgs(value, args);
    if (early) this.sizes.set(early, size);
    return size <= MAX_NODES ? early : undefined;
  }

  /** A scalar gets a name, so that it is written once however often it is used. */
  named(value: Expression | undefined): Expression | undefined {
    if (value?.type.kind !== "scalar" || value.args.length === 0) return value;
    const key = this.keyOf(value);
    if (!this.names.has(key)) {
      const symbol = new Sym("override", "default_part", value.type, value.span);
      this.added.push({ symbol, name: symbol.name, initializer: value, derived: true });
      this.names.set(key, make.use(symbol));
    }
    return this.names.get(key);
  }

  /** Two early values have one key if they are computed alike. */
  keyOf(value: Expression): string {
    const { kind, type, op, args } = value;
    const leaves = (each: unknown): string =>
      Array.isArray(each) ? each.map(leaves).join() : `${this.numberOf(each)}`;
    const own = leaves(value.kind === "constant" ? value.op.value : op);
    return `${kind} ${this.numberOf(type)} ${own}(${args.map((arg) => this.keyOf(arg)).join()})`;
  }

  private numberOf(thing: unknown): number {
    // A map takes -0 for 0.
    const key = Object.is(thing, -0) ? "-0" : thing;
    if (!this.numbers.has(key)) this.numbers.set(key, this.numbers.size);
    return this.numbers.get(key) as number;
  }
}

/** The same steps that a pointer takes into its variable, taken into the variable's value. */
function partAt(pointer: Expression, whole: Expression): Expression {
  if (pointer.kind === "member") return make.member(partAt(pointer.args[0], whole), pointer.op);
  return pointer.kind === "index" ? make.index(partAt(pointer.args[0], whole), pointer.args[1], pointer.op) : whole;
}

function asConstCall(call: BuiltinCall, args: readonly Expression[]): Expression | undefined {
  // No expression of overrides is a NaN.
  if (call.op.name === "clampNumber") return node("builtin", call.type, builtinNamed("clamp"), args, call.span);
  return call.op.isConst && !call.op.row.foreign && !call.op.qualifiers ? withArgs(call, args) : undefined;
}
