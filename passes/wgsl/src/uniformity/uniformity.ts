import {
  collectivesInDoubt,
  computedOnce,
  definePass,
  type Node,
  type Sym,
  type Tree,
  type TreeFunction,
} from "@nanoshade/ir";
import type { Context, Note, Problem, Severity } from "@nanoshade/pipeline";
import type { TargetOption } from "../grammar/target.ts";
import { type Demand, demandedScopes, type Scope } from "./demands.ts";
import { FlowGraph } from "./flow.ts";
import { notesLeadingTo, reach, type Vertex } from "./graph.ts";
import { isLocalPointer, type Outcome, type Requirement, type Summary } from "./values.ts";

const SEVERITIES: readonly Severity[] = ["error", "warning", "info"];
const MAX_NOTES = 6;

function failure({ demand, subject, span, callee }: Requirement, source: Vertex): Problem {
  const { call, severity, rule } = demand;
  const name = callee?.name ?? call.op.name;
  const need =
    subject === "argument"
      ? `this argument of '${name}' must be uniform`
      : `'${name}' must be called in uniform control flow`;
  const path = notesLeadingTo(source);
  const notes: Note[] = path.length > MAX_NOTES ? [...path.slice(0, MAX_NOTES - 1), ...path.slice(-1)] : path;
  if (callee) notes.unshift({ message: `'${name}' needs that for this call to '${call.op.name}'`, span: call.span });
  return { severity, code: rule ?? "uniformity", message: need, span, notes };
}

/** Is told of a requirement that is not met, and of what varies, nearest first. */
type OnFailure = (requirement: Requirement, sources: readonly Vertex[]) => void;

function analyze(fn: TreeFunction, graph: FlowGraph, fail: OnFailure): Summary {
  graph.build(fn);
  const demands: (Demand | undefined)[] = [];
  // One search serves every requirement: what a more severe one has reached needs no second look.
  const search = {};
  for (const severity of SEVERITIES) {
    for (const requirement of graph.requirements) {
      if (requirement.demand.severity !== severity) continue;
      const reached = reach(requirement.vertex, search);
      const sources = reached.filter(({ varies }) => varies);
      if (sources.length > 0) fail(requirement, sources);
      for (const { input } of reached) if (input >= 0) demands[input] = requirement.demand;
    }
  }
  const outcomeOf = (vertex: Vertex): Outcome => {
    const reached = reach(vertex, {});
    const inputs: number[] = [];
    for (const { input } of reached) if (input >= 0) inputs.push(input);
    return { causes: reached.filter(({ varies }) => varies), inputs };
  };
  const stored = graph.onReturn.map(({ vertex }) => outcomeOf(vertex));
  let next = 0;
  const contents = fn.parameters.map(({ symbol }) => (isLocalPointer(symbol.type) ? stored[next++] : undefined));
  return { demands, result: outcomeOf(graph.result), contents };
}

function analyzeScope(
  tree: Tree,
  scope: Scope,
  enforced: readonly Scope[],
  fail: OnFailure,
  phis?: ReadonlySet<Sym>,
): void {
  const summaries = new Map<Sym, Summary>();
  for (const fn of tree.functions) {
    const graph = new FlowGraph(fn, scope, enforced, tree.filters, summaries);
    graph.phis = phis;
    summaries.set(fn.symbol, analyze(fn, graph, fail));
  }
}

/** The reads of memory that keep a barrier from being shown uniform. There are none if anything else does so too. */
export function readsBehindBarriers(tree: Tree): Set<Node> {
  const causes = new Set<Vertex>();
  if (collectivesInDoubt(tree).includes("barrier")) {
    analyzeScope(tree, "workgroup", ["workgroup"], ({ demand }, sources) => {
      if (!demand.rule) for (const source of sources) causes.add(source);
    });
  }
  // A set's iterator also visits what is added on the way.
  for (const cause of causes) for (const earlier of cause.causes ?? []) causes.add(earlier);
  if ([...causes].some((cause) => !cause.read && !cause.causes)) return new Set();
  return new Set([...causes].flatMap(({ read }) => (read ? [read] : [])));
}

const hasSubgroupScope = ({ target }: TargetOption): boolean =>
  !target?.languageFeatures || [...target.languageFeatures].includes("subgroup_uniformity");

function findProblems(tree: Tree, bySubgroup: boolean, phis?: ReadonlySet<Sym>): Problem[] {
  const problems: Problem[] = [];
  if (collectivesInDoubt(tree).length === 0) return problems;
  const scopes = [...demandedScopes(tree)];
  const fail: OnFailure = (requirement, [source]) => problems.push(failure(requirement, source));
  if (bySubgroup) for (const scope of scopes) analyzeScope(tree, scope, [scope], fail, phis);
  else analyzeScope(tree, "workgroup", scopes, fail, phis);
  return problems;
}

/** Several passes in a row ask about one Tree. */
const usualProblems = /* @__PURE__ */ computedOnce((tree: Tree) => findProblems(tree, true));

/** All that WGSL's analysis finds, at any severity. */
export const uniformityProblems = (tree: Tree, options: TargetOption = {}): readonly Problem[] =>
  hasSubgroupScope(options) ? usualProblems(tree) : findProblems(tree, false);

const isError = ({ severity }: Problem): boolean => severity === "error";

export const failsUniformity = (tree: Tree, options: TargetOption): boolean =>
  uniformityProblems(tree, options).some(isError);

/** Whether the analysis would fail if these variables became phis, and then variables again. */
export const failsWithPhis = (tree: Tree, options: TargetOption, phis: ReadonlySet<Sym>): boolean =>
  findProblems(tree, hasSubgroupScope(options), phis).some(isError);

/** No filter can waive these. */
export const barrierProblems = (tree: Tree): Problem[] =>
  uniformityProblems(tree).filter(({ code }) => code === "uniformity");

/**
 * Barriers, derivatives and subgroup operations work only if neighbouring invocations reach them together. This is
 * WGSL's analysis of whether they must. It changes nothing, and reports the chain from a failure to its cause.
 *
 * Accepts: `if workgroup_id.x == 0 { workgroupBarrier(); }`
 * Rejects: `if local_invocation_index == 0 { workgroupBarrier(); }`
 */
export const checkUniformity = definePass({
  name: "uniformity",
  summary: "Checks that barriers, derivatives and subgroup operations are in uniform control flow",
  requires: ["labelled-exit"],
  run(tree: Tree, context: Context<TargetOption>) {
    for (const problem of findProblems(tree, hasSubgroupScope(context.options))) context.report(problem);
    return tree;
  },
});
