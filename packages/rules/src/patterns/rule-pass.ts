import {
  type BasicBlock,
  Builder,
  basicBlock,
  definePass,
  type Evaluate,
  type Expression,
  functionOf,
  type Graph,
  type GraphFunction,
  graphLanguage,
  Has,
  type Instruction,
  make,
  mapFunctions,
  mapShared,
  type Tree,
  type TreeFunction,
  treeLanguage,
  withArgs,
} from "@nanoshade/ir";
import {
  type AnyPass,
  type Context,
  type Fact,
  type KeysOf,
  type Language,
  type Ledger,
  leavesOf,
  type Pass,
  requireKnownKeys,
} from "@nanoshade/pipeline";
import { addHelpers } from "../templates/helpers.ts";
import { factsBroughtBy } from "./facts.ts";
import { isRule, type Rule } from "./rule.ts";
import { RuleIndex, RuleRewriter } from "./rule-rewriter.ts";

/** What `rulePass` takes beside its rules. */
export interface RulePassOptions<Program> {
  /** One line, for listings. */
  readonly summary?: string;
  /** `treeLanguage`, unless this is `graphLanguage`. */
  readonly from?: Language<Program>;
  /** Facts of your own, or of another target, which the pass is also to work out whether it introduces. */
  readonly facts?: readonly Fact<never>[];
}

const OPTION_KEYS: KeysOf<RulePassOptions<never>> = { summary: true, from: true, facts: true };

/** The rule, each time that a `rulePass` applies one. */
export const appliedRules: Ledger<Rule> = { name: "applied rules" };

function inTree(fn: TreeFunction, rewriter: RuleRewriter): TreeFunction {
  const body = rewriter.visitBlock(fn.body);
  return body === fn.body ? fn : functionOf(fn, body, [...fn.locals, ...rewriter.locals]);
}

function inBasicBlock(block: BasicBlock, rewriter: RuleRewriter): BasicBlock {
  const { value } = block.exit;
  const last = value ? [make.statement("evaluate", undefined, [value], value.span)] : [];
  const original = make.block([...block.instructions, ...last]);
  const rewritten = rewriter.visitBlock(original);
  if (rewritten === original) return block;
  const instructions = [...rewritten.args] as Instruction[];
  const exit = value ? { ...block.exit, value: (instructions.pop() as Evaluate).args[0] } : block.exit;
  return basicBlock({ ...block, instructions, exit });
}

/** A block comes after those that dominate it, so each definition is seen before its uses. */
function inGraph(fn: GraphFunction, rewriter: RuleRewriter): GraphFunction {
  const blocks = mapShared(fn.blocks, (block) => inBasicBlock(block, rewriter));
  return blocks === fn.blocks ? fn : { ...fn, blocks };
}

/** Graph has no `&&` or `||`. Operands are evaluated beforehand, so `&` and `|` give the same. */
function withoutShortCircuits(expression: Expression): Expression {
  if (!(expression.has & Has.ShortCircuit)) return expression;
  const args = (expression.args as readonly Expression[]).map(withoutShortCircuits);
  return expression.kind === "logical"
    ? new Builder().op(expression.op === "&&" ? "&" : "|", ...args)
    : withArgs(expression, args);
}

function requireFitForGraph({ name, typings: [{ before, after }] }: Rule): void {
  if (before.has & Has.ShortCircuit)
    throw new TypeError(`the rule '${name}' matches && or ||, which Graph does not have`);
  if (after.has & Has.Call)
    throw new TypeError(`the rule '${name}' calls a function, which can only be added to a Tree`);
}

/**
 * Makes a pass that applies rules in every function, from the inside of each expression out. The first rule that
 * applies to a node is taken, and the others are then tried on its result. The pass says by itself which facts it
 * introduces. On Graph, a pattern also sees through the name of a value that reads no memory and has no effect.
 */
export function rulePass<Program extends Tree | Graph = Tree>(
  name: string,
  given: readonly Rule[],
  options: RulePassOptions<Program> = {},
): Pass<Program> {
  if (typeof name !== "string" || !Array.isArray(given) || given.length === 0 || !given.every(isRule))
    throw new TypeError("rulePass needs a name, and a list of what rule gives");
  requireKnownKeys(options, OPTION_KEYS, "rulePass");
  const rules = [...given];
  const { summary, facts = [], from = treeLanguage as Language<unknown> as Language<Program> } = options;
  const isGraph = (from as unknown) === graphLanguage;
  if (!isGraph && (from as unknown) !== treeLanguage)
    throw new TypeError("rulePass works on treeLanguage or graphLanguage");
  if (isGraph) rules.forEach(requireFitForGraph);

  const index = new RuleIndex();
  const typings = rules.flatMap((rule) =>
    rule.typings.map((written) => {
      const typing = isGraph ? { ...written, after: withoutShortCircuits(written.after) } : written;
      index.add(rule, typing);
      return typing;
    }),
  );
  const run = (program: Tree | Graph, context: Context): Program => {
    const rewriter = (): RuleRewriter => new RuleRewriter(index, isGraph, (rule) => context.record(appliedRules, rule));
    if (program.language === "graph") return mapFunctions(program, (fn) => inGraph(fn, rewriter())) as Program;
    const rewritten = mapFunctions(program, (fn) => inTree(fn, rewriter()));
    return (rewritten === program ? program : addHelpers(rewritten)) as Program;
  };
  const introduces = factsBroughtBy(typings, from, facts);
  return definePass({ name, summary, from, facts, introduces, run: Object.assign(run, { patterns: rules }) });
}

/** The rules of each `rulePass` in a pass or a pipeline. */
export const rulesOf = (pass: AnyPass): Rule[] => [
  ...new Set(
    leavesOf(pass).flatMap(({ transform }) => ("patterns" in transform ? (transform.patterns as Rule[]) : [])),
  ),
];
