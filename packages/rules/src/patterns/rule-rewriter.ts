import {
  type Expression,
  Has,
  type Let,
  type Logical,
  type Node,
  ORDERED,
  pointerTo,
  Rewriter,
  Sym,
  type Type,
} from "@nanoshade/ir";
import { deferEarlyFailure } from "@nanoshade/wgsl";
import { Instantiator, keptValid } from "../instantiate.ts";
import { evaluateOnce } from "../operands.ts";
import { admitted, canBeSpelt } from "./constants.ts";
import { match } from "./match.ts";
import type { Rule, Typing } from "./rule.ts";

interface Candidate {
  readonly rule: Rule;
  readonly typing: Typing;
}

/** The typings of some rules, by the operation and the type at the root of their left sides. */
export class RuleIndex {
  private readonly candidates = new Map<string, Map<Type, Candidate[]>>();

  add(rule: Rule, typing: Typing): void {
    const { before } = typing;
    const byType = this.candidates.get(operationOf(before)) ?? new Map<Type, Candidate[]>();
    const known = byType.get(before.type) ?? [];
    known.push({ rule, typing });
    this.candidates.set(operationOf(before), byType.set(before.type, known));
  }

  candidatesFor(node: Expression): readonly Candidate[] {
    return this.candidates.get(operationOf(node))?.get(node.type) ?? [];
  }
}

const operationOf = (node: Expression): string => (node.kind === "builtin" ? node.op.name : node.kind);

/** No rule is applied to its own result, which ends every chain. This stops a wide one from taking long to end. */
const MOST_STEPS_AT_A_NODE = 64;

/** Applies rules to one function, from the inside out. The first that applies to a node is taken. */
export class RuleRewriter extends Rewriter {
  /** The variables that it has made. */
  readonly locals: Sym[] = [];
  private readonly rulesByRoot: RuleIndex;
  private readonly onHit: (rule: Rule) => void;
  private readonly definitions = new Map<unknown, Expression>();
  /** Operands that have been rewritten, and now stand in the result of a rule. */
  private readonly finished = new Set<Node>();
  /** Results that WGSL will evaluate before the shader runs, and check against the nodes that hold them. */
  private readonly early = new Set<Node>();
  /** The rules whose results are being rewritten. */
  private readonly chain: Rule[] = [];
  private steps = 0;

  /** With `seesThroughLets`, a pattern can match a part of itself against the value of a `let`. */
  constructor(index: RuleIndex, seesThroughLets: boolean, onHit: (rule: Rule) => void) {
    const rewritten = (node: Expression, b: Rewriter): Expression => (b as RuleRewriter).rewritten(node);
    super({
      builtin: rewritten,
      construct: rewritten,
      convert: rewritten,
      bitcast: rewritten,
      member: rewritten,
      swizzle: rewritten,
      index: rewritten,
      view: rewritten,
      let: seesThroughLets ? (statement, b) => (b as RuleRewriter).define(statement) : undefined,
    });
    this.rulesByRoot = index;
    this.onHit = onHit;
  }

  /** An `&&` that gives way to an `if` needs a variable. As one of the function's locals, it brings no fact with it. */
  override temporary(initializer: Expression): Expression {
    const symbol = new Sym("temporary", "t", pointerTo(initializer.type, "function"));
    this.locals.push(symbol);
    this.store(this.use(symbol), initializer);
    return this.use(symbol);
  }

  protected override skips(node: Node): boolean {
    return this.finished.has(node);
  }

  protected override visitRightSide(logical: Logical): Expression {
    const visited = super.visitRightSide(logical);
    this.span = logical.span;
    return visited.kind === "logical" ? this.rewritten(visited) : visited;
  }

  private readonly definitionOf = (operand: Expression): Expression =>
    (operand.kind === "value" && this.definitions.get(operand.op)) || operand;

  private define({ op, args: [value] }: Let): undefined {
    if (!(value.has & ORDERED)) this.definitions.set(op, this.definitionOf(value));
  }

  private rewritten(original: Expression): Expression {
    const operands: readonly Node[] = original.args;
    const node = operands.some((arg) => this.early.has(arg)) ? this.noted(keptValid(original, this)) : original;
    if (this.chain.length === 0) this.steps = 0;
    if (this.steps >= MOST_STEPS_AT_A_NODE) return node;
    for (const { rule, typing } of this.rulesByRoot.candidatesFor(node)) {
      const found = this.chain.includes(rule) ? undefined : match(rule, typing, node, this.definitionOf);
      if (!found || (rule.constants.length > 0 && !canBeSpelt(rule, typing, found))) continue;
      const computed = admitted(rule, typing, found);
      if (!computed) continue;
      for (const [symbol, constant] of computed) found.set(symbol, deferEarlyFailure(constant, this));
      return this.noted(this.applied(rule, typing, found));
    }
    return node;
  }

  private applied(rule: Rule, { after }: Typing, found: ReadonlyMap<Sym, Expression>): Expression {
    this.onHit(rule);
    this.steps++;
    const operands = evaluateOnce(this, after, found);
    for (const operand of operands.values()) this.finished.add(operand);
    this.chain.push(rule);
    const result = this.visit(new Instantiator(this, { operands }).copy(after));
    this.chain.pop();
    return result;
  }

  private noted(result: Expression): Expression {
    if (!(result.has & Has.Runtime)) this.early.add(result);
    return result;
  }
}
