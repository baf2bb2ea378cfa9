import type { NodeTest } from "../facts/fact.ts";
import { mapFunctions, type Tree, withBody } from "../module.ts";
import { Builder } from "./builder.ts";
import { EVERY_NODE, Has, ownFeatures } from "./features.ts";
import * as make from "./make.ts";
import { type Block, type Expression, type Logical, type Node, type NodeOf, type Statement, withArgs } from "./node.ts";
import { requireKnownRules } from "./rewrite-keys.ts";

type ExpressionRules = {
  readonly [Kind in Expression["kind"]]?: (node: NodeOf<Kind>, b: Rewriter) => Expression | undefined;
};

type StatementRules = {
  readonly [Kind in Exclude<Statement["kind"], "block">]?: (
    node: NodeOf<Kind>,
    b: Rewriter,
  ) => Statement | readonly Statement[] | undefined;
};

/**
 * A rule for each kind of node to change. It is given the node with its operands already rewritten, and returns a
 * replacement, or nothing to keep the node. A statement can be replaced by a list, so `[]` removes it.
 *
 * Statements that a rule adds through `b` run where the node would have. The right side of a `logical` runs only
 * sometimes, so its rule gets that side as it was, and calls `b.visit` on it at the place where it should run.
 */
export interface Rules extends ExpressionRules, StatementRules {
  /**
   * Sees each list of statements, such as the body of a function or a branch of an `if`, after the statements in it.
   * What it adds through `b` comes first in the block. With `only`, it sees the blocks that hold such a node.
   */
  readonly block?: (block: Block, b: Rewriter) => Block | readonly Statement[] | undefined;
  /** `Has` bits, or a fact about nodes. The rules see only such nodes, and everything else is skipped quickly. */
  readonly only?: number | NodeTest;
  /** `Has` bits. The rules see the nodes that have one of them, and the nodes that hold those. */
  readonly within?: number;
}

type AnyRule = (node: Node, b: Rewriter) => Node | readonly Statement[] | undefined;

/** The kinds of node that always have a bit, so that `only` goes without saying. */
const BIT_OF_KIND: Readonly<Record<string, number>> = {
  logical: Has.ShortCircuit,
  var: Has.VariableDeclaration,
  switch: Has.Switch,
  discard: Has.Discard,
  call: Has.Call,
  return: Has.Return,
  store: Has.Effect,
  labelled: Has.Label,
  exit: Has.Label,
  extended: Has.Extension,
};

/** Every set of rules comes through here once, so this is where it is checked. */
function featuresFor(rules: Rules): number {
  requireKnownRules(rules);
  if (typeof rules.only === "object") return rules.only.within;
  return (
    rules.only ?? rules.within ?? Object.keys(rules).reduce((bits, kind) => bits | (BIT_OF_KIND[kind] ?? EVERY_NODE), 0)
  );
}

/** Whether it could be seen if code with these two sets of `Has` bits swapped places. */
function interferes(a: number, b: number): boolean {
  return (a & Has.Effect && b & (Has.Read | Has.Effect)) !== 0 || (a & Has.Read && b & Has.Effect) !== 0;
}

/** Applies rules to a tree of nodes, keeping the order of evaluation around the statements that they add. */
export class Rewriter extends Builder {
  private readonly rules: Readonly<Record<string, AnyRule | undefined>>;
  private readonly features: number;
  private readonly seesHolders: boolean;
  private readonly test: NodeTest["node"] | undefined;

  constructor(rules: Rules, features = featuresFor(rules)) {
    super();
    this.rules = rules as Record<string, AnyRule>;
    this.features = features;
    this.seesHolders = features === EVERY_NODE || rules.within !== undefined;
    this.test = typeof rules.only === "object" ? rules.only.node : undefined;
  }

  /** Rewrites an expression. Statements that it needs are added to the block being built. */
  visit(expression: Expression): Expression {
    const { span } = this;
    const result = this.visitNode(expression) as Expression;
    this.span = span;
    return result;
  }

  visitBlock(block: Block): Block {
    if (this.skips(block)) return block;
    const { pending } = this;
    const start = pending.length;
    let changed = false;
    for (let i = 0; i < block.args.length; i++) {
      const statement = block.args[i];
      const result = this.visitNode(statement);
      if (!changed) {
        if (result === statement && pending.length === start) continue;
        changed = true;
        const added = pending.splice(start);
        for (let j = 0; j < i; j++) pending.push(block.args[j]);
        for (const each of added) pending.push(each);
      }
      if (Array.isArray(result)) for (const each of result) pending.push(each);
      else pending.push(result as Statement);
    }
    const visited = changed ? withArgs(block, pending.splice(start)) : block;
    return this.rules.block === undefined ? visited : this.applyToBlock(this.rules.block, visited);
  }

  private applyToBlock(rule: AnyRule, block: Block): Block {
    const start = this.pending.length;
    this.span = (block.args[0] ?? block).span;
    const result = (rule(block, this) ?? block) as Block | readonly Statement[];
    const { op, args } = "kind" in result ? result : { op: block.op, args: result };
    const statements = this.pending.splice(start).concat(args);
    // A rule that filters the list, and finds nothing to take out, has changed nothing.
    const isSame = statements.length === block.args.length && statements.every((each, i) => each === block.args[i]);
    return isSame && op === block.op ? block : withArgs("kind" in result ? result : block, statements);
  }

  protected skips(node: Node): boolean {
    return (node.has & this.features) === 0 && this.features !== EVERY_NODE;
  }

  private sees(node: Node): boolean {
    return this.test ? this.test(node) : this.seesHolders || (ownFeatures(node) & this.features) !== 0;
  }

  private visitNode(original: Node): Node | readonly Statement[] {
    if (this.skips(original)) return original;
    if (original.kind === "block") return this.visitBlock(original);
    const node = this.visitOperands(original, original.kind === "logical" ? 1 : original.args.length);
    const rule = this.rules[node.kind];
    if (rule !== undefined && this.sees(node)) {
      this.span = node.span;
      const replacement = rule(node, this);
      if (replacement !== undefined && replacement !== node) return replacement;
    }
    return node.kind === "logical" ? this.visitRightSide(node) : node;
  }

  private visitOperands(node: Node, count: number): Node {
    let args: Node[] | undefined;
    // Operands before this one are already safe from any statement added later.
    let unpinned = 0;
    for (let i = 0; i < count; i++) {
      const start = this.pending.length;
      const arg = this.visitNode(node.args[i]) as Node;
      if (i > 0 && this.pending.length > start) {
        args ??= node.args.slice();
        if (this.pinBefore(start, args as Expression[], unpinned, i)) unpinned = i;
      }
      if (arg !== node.args[i]) {
        args ??= node.args.slice();
        args[i] = arg;
      }
    }
    return args ? withArgs(node, args) : node;
  }

  /** In `f() + g()`, if `g()` became statements, `f()` must be evaluated ahead of them. */
  private pinBefore(start: number, args: Expression[], from: number, to: number): boolean {
    let earlier = 0;
    let added = 0;
    for (let i = from; i < to; i++) earlier |= args[i].has;
    for (let i = start; i < this.pending.length; i++) added |= this.pending[i].has;
    if (!interferes(earlier, added)) return (earlier & (Has.Read | Has.Effect)) === 0;
    const statements = this.pending.splice(start);
    for (let i = from; i < to; i++) if (args[i].has & (Has.Read | Has.Effect)) args[i] = this.pin(args[i]);
    for (const statement of statements) this.emit(statement);
    return true;
  }

  /** Statements that the right side needs must be as conditional as it is, so the operator gives way to an `if`. */
  protected visitRightSide(logical: Logical): Expression {
    const [left, right] = logical.args;
    const start = this.pending.length;
    const visited = this.visit(right);
    if (this.pending.length === start) return visited === right ? logical : withArgs(logical, [left, visited]);
    const needed = this.pending.splice(start);
    this.span = logical.span;
    const result = this.temporary(left);
    const run = make.block([...needed, make.store(result, visited)]);
    const branches = logical.op === "&&" ? ([run, make.EMPTY_BLOCK] as const) : ([make.EMPTY_BLOCK, run] as const);
    this.emit(make.statement("if", undefined, [this.load(result), ...branches], logical.span));
    return this.load(result);
  }
}

/** Applies rules to one block. It comes back as the same object if nothing changed. */
export function rewriteBlock(block: Block, rules: Rules): Block {
  return new Rewriter(rules).visitBlock(block);
}

/** Makes the `run` of a pass that applies rules to the body of every function. It keeps them, for `checkPass` to read. */
export function rewrite(rules: Rules): (tree: Tree) => Tree {
  const features = featuresFor(rules);
  const run = (tree: Tree): Tree => {
    if (features !== EVERY_NODE && !tree.functions.some(({ body }) => body.has & features)) return tree;
    const rewriter = new Rewriter(rules, features);
    const rewritten = mapFunctions(tree, (fn) => withBody(fn, rewriter.visitBlock(fn.body)));
    return rewriter.addHelpers?.(rewritten) ?? rewritten;
  };
  return Object.assign(run, { rules });
}
