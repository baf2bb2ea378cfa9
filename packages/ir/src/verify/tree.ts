import type { FunctionHeader, Tree, TreeFunction } from "../module.ts";
import type { Sym } from "../symbol.ts";
import { Behavior, behaviorOf } from "../tree/behavior.ts";
import type { Block, Expression, Extended, Loop, Node, Statement, Switch } from "../tree/node.ts";
import { bool, i32, u32 } from "../types/numeric.ts";
import { storedType, voidType } from "../types/type.ts";
import { type Environment, ensure, ensureType, verifyExpression, verifyFeatures } from "./expression.ts";
import { verifyInstruction, verifyModule, verifyReturn } from "./module.ts";

/** The `Behavior` bits of the jumps that are allowed where a statement stands. */
type Jumps = number;

const takesBlock = (node: Node | undefined): boolean =>
  node?.kind === "builtin" && node.op.row.added?.construct.partOf === "extended-structure";

class BodyVerifier implements Environment {
  readonly functions: ReadonlyMap<Sym, FunctionHeader>;
  private readonly fn: TreeFunction;
  private readonly outer: Environment;
  private readonly declared = new Set<Sym>();
  private readonly inScope = new Set<Sym>();
  /** The labels that an exit can name here. */
  private labels: Sym[] = [];

  constructor(fn: TreeFunction, outer: Environment) {
    this.fn = fn;
    this.outer = outer;
    this.functions = outer.functions;
  }

  canSee(symbol: Sym): boolean {
    return this.inScope.has(symbol) || this.outer.canSee(symbol);
  }

  block(block: Block, jumps: Jumps, beforeLeaving?: () => void): void {
    ensure(block.kind === "block", `'${block.kind}' stands where a block should`);
    for (const statement of block.args) this.statement(statement, jumps);
    beforeLeaving?.();
    for (const { kind, op } of block.args) if (kind === "let" || kind === "var") this.inScope.delete(op);
    verifyFeatures(block);
  }

  private declare(symbol: Sym): void {
    ensure(!this.declared.has(symbol) && !this.outer.canSee(symbol), `'${symbol.name}' is declared twice`);
    this.declared.add(symbol);
    this.inScope.add(symbol);
  }

  private condition(condition: Expression): void {
    verifyExpression(condition, this);
    ensureType(condition.type, bool, "a condition");
  }

  private statement(node: Statement, jumps: Jumps): void {
    verifyFeatures(node);
    switch (node.kind) {
      case "block":
        this.block(node, jumps);
        break;
      case "let":
      case "store":
      case "evaluate":
      case "discard":
        verifyInstruction(node, this);
        ensure(!takesBlock(node.args[0]), "a statement that takes a block has none");
        if (node.kind === "let") this.declare(node.op);
        break;
      case "var":
        for (const initializer of node.args) {
          verifyExpression(initializer, this);
          ensureType(initializer.type, storedType(node.op.type), `the initializer of '${node.op.name}'`);
        }
        this.declare(node.op);
        break;
      case "const":
        break;
      case "if":
        this.condition(node.args[0]);
        this.block(node.args[1], jumps);
        this.block(node.args[2], jumps);
        break;
      case "switch":
        this.switch(node, jumps);
        break;
      case "loop":
        this.loop(node, jumps);
        break;
      case "labelled":
        this.labels.push(node.op);
        this.block(node.args[0], jumps);
        this.labels.pop();
        break;
      case "extended":
        this.extended(node);
        break;
      case "exit":
        ensure(this.labels.includes(node.op), `an exit stands outside the block '${node.op.name}'`);
        break;
      case "break-if":
        throw new Error("a break-if is not at the end of a continuing block");
      case "break":
      case "continue":
      case "return":
        ensure(jumps & behaviorOf(node), `a ${node.kind} stands where it is not allowed`);
        if (node.kind === "return") verifyReturn(this.fn, node.args[0], this);
        break;
      default:
        throw new Error(`'${(node as Node).kind}' stands where a statement should`);
    }
  }

  private extended({ args: [header, body] }: Extended): void {
    ensure(takesBlock(header), "an extended statement does not start with a construct that takes a block");
    verifyExpression(header, this);
    const { labels } = this;
    this.labels = [];
    this.block(body, 0);
    this.labels = labels;
  }

  private switch({ args: [selector, ...cases] }: Switch, jumps: Jumps): void {
    verifyExpression(selector, this);
    ensure(selector.type === i32 || selector.type === u32, `a switch is on ${selector.type.name}`);
    const selectors = cases.flatMap(({ op }) => op);
    ensure(selectors.includes("default"), "a switch has no default");
    ensure(new Set(selectors).size === selectors.length, "a switch repeats a selector");
    for (const { args } of cases) this.block(args[0], jumps | Behavior.Break);
  }

  private loop({ args: [body, continuing] }: Loop, jumps: Jumps): void {
    this.block(body, jumps | Behavior.Break | Behavior.Continue, () => {
      const firstContinue = body.args.findIndex((statement) => behaviorOf(statement) & Behavior.Continue);
      // What a `continue` can skip is not there for the continuing block.
      for (const { op } of firstContinue < 0 ? [] : body.args.slice(firstContinue)) this.inScope.delete(op as Sym);
      const { labels } = this;
      this.labels = [];
      const last = continuing.args.at(-1);
      if (last?.kind !== "break-if") this.block(continuing, 0);
      else {
        for (const statement of continuing.args.slice(0, -1)) this.statement(statement, 0);
        this.condition(last.args[0]);
        for (const { op } of continuing.args) this.inScope.delete(op as Sym);
      }
      this.labels = labels;
    });
  }
}

/** Throws at the first broken invariant: a wrong type, a symbol out of scope, a jump with nowhere to go. */
export function verifyTree(tree: Tree): void {
  verifyModule(tree, (fn, outer) => {
    new BodyVerifier(fn, outer).block(fn.body, Behavior.Return);
    ensure(fn.symbol.type === voidType || !(behaviorOf(fn.body) & Behavior.Next), "the end is reached with no return");
  });
}
