import {
  type Block,
  definePass,
  Has,
  type Labelled,
  type Loop,
  make,
  mapFunctions,
  type Node,
  type Statement,
  Sym,
  type TreeFunction,
  voidType,
  walkWhere,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import { dissolve, redirect, wrapInSwitch } from "./exits.ts";
import { Cost, MAX_NESTING, nestingOf, stepInto } from "./nesting.ts";
import { append, blockOf, breakCondition, hasLooseJump, ifElse, jump, negate } from "./statements.ts";

const staysInside = (node: Node): boolean =>
  !(node.has & (Has.Return | Has.Label)) && !hasLooseJump(node, "break") && !hasLooseJump(node, "continue");

/** These statements as a continuing block, if they can be one: it can be left only by a `break if` at its end. */
function asContinuing(statements: readonly Statement[]): Statement[] | undefined {
  const at = statements.findIndex((statement) => !staysInside(statement));
  if (at < 0) return [...statements];
  let condition = breakCondition(statements[at]);
  const out = statements.slice(0, at);
  const rest = statements.slice(at + 1);
  if (!condition || !rest.every(staysInside)) return undefined;
  if (rest.length > 0) {
    const isDone = new Sym("let", "done", condition.type);
    out.push(make.statement("let", isDone, [condition], condition.span));
    condition = make.use(isDone);
    out.push(ifElse(negate(condition), rest));
  }
  return [...out, make.statement("break-if", undefined, [condition], condition.span)];
}

class LabelEliminator {
  /** The functions so far that invocations must call together. */
  private readonly collective = new Set<Sym>();

  function(fn: TreeFunction): TreeFunction {
    if (this.isCollective(fn.body)) this.collective.add(fn.symbol);
    if (!(fn.body.has & Has.Label)) return fn;
    return withBody(fn, this.block(fn.body, 1, fn.symbol.type === voidType));
  }

  private isCollective(node: Node): boolean {
    let found = (node.has & Has.Collective) !== 0;
    if (found || this.collective.size === 0) return found;
    walkWhere(node, Has.Call, ({ op }) => {
      found ||= this.collective.has(op as Sym);
    });
    return found;
  }

  /** `depth` counts the node itself. */
  private visit(node: Node, depth: number): Node {
    if (!(node.has & Has.Label) || node.kind === "exit") return node;
    if (node.kind === "block") return this.block(node, depth, false);
    const continued = node.kind === "loop" && this.withContinue(node, depth);
    if (continued) return continued;
    const args = (node.args as readonly Node[]).map((arg) => this.visit(arg, depth + stepInto(node, arg)));
    return withArgs(node, args);
  }

  private statements(statements: readonly Statement[], depth: number, endsFunction: boolean): Statement[] {
    const out: Statement[] = [];
    statements.forEach((statement, i) => {
      if (statement.kind !== "labelled") out.push(this.visit(statement, depth + 1) as Statement);
      else append(out, this.labelled(statement, depth, endsFunction && i === statements.length - 1));
    });
    return out;
  }

  private block(block: Block, depth: number, endsFunction: boolean): Block {
    return withArgs(block, this.statements(block.args, depth, endsFunction));
  }

  /** The statements of a labelled block, with no labelled block left among them. */
  private contents({ args: [body] }: Labelled, depth: number): readonly Statement[] {
    const inner = this.block(body, depth + Cost.Label, false);
    return inner.op ? [inner] : inner.args;
  }

  private labelled(node: Labelled, depth: number, endsFunction: boolean): readonly Statement[] {
    const contents = this.contents(node, depth);
    const dissolved = dissolve(contents, node.op, depth);
    if (dissolved) return dissolved;
    if (endsFunction) return redirect(contents, node.op, { statement: jump("return") }, true);
    return wrapInSwitch(contents, node.op);
  }

  /** `loop { done: { … exit done; … } rest }` is `loop { … continue; … continuing { rest } }`. */
  private withContinue(loop: Loop, depth: number): Loop | undefined {
    const [body, continuing] = loop.args;
    const at = body.args.findLastIndex(({ kind }) => kind === "labelled");
    // After a `continue` that only some invocations take, uniformity analysis counts the whole loop as not uniform.
    if (at < 0 || continuing.args.length > 0 || this.isCollective(body)) return undefined;
    const rest = asContinuing(body.args.slice(at + 1));
    if (!rest || (rest.length > 0 && hasLooseJump(body, "continue"))) return undefined;
    // A continuing block nests one level deeper than the body.
    if (depth + 2 + Cost.If + nestingOf(blockOf(rest)) > MAX_NESTING) return undefined;
    const labelled = body.args[at] as Labelled;
    const out = this.statements(body.args.slice(0, at), depth + 1, false);
    const contents = this.contents(labelled, depth + 1);
    // Only one update fits in the header of a `for`. More read better at the end of the body.
    const dissolved = rest.length > 1 && dissolve(contents, labelled.op, depth + 1);
    if (dissolved)
      return withArgs(loop, [withArgs(body, [...out, ...dissolved, ...body.args.slice(at + 1)]), continuing]);
    append(out, redirect(contents, labelled.op, { statement: jump("continue") }, true));
    return withArgs(loop, [withArgs(body, out), blockOf(rest)]);
  }
}

/**
 * Shading languages cannot leave several constructs at once. An exit becomes the cheapest thing that does as well:
 * nothing, an `else`, `break`, `continue` or `return`. One that crosses a loop or a switch sets a flag of its own.
 *
 * Before: `done: { loop { switch k { case 0: { exit done; } default: {} } f(); } }`
 * After:  `loop { var leave = false; switch k { case 0: { leave = true; } default: {} } if leave { break; } f(); }`
 */
export const eliminateLabels = definePass({
  name: "eliminate-labels",
  summary: "Replaces exits from labelled blocks by else, break, continue and flags",
  removes: ["labelled-exit"],
  introduces: ["local-declaration"],
  run(tree) {
    if (!tree.functions.some(({ body }) => body.has & Has.Label)) return tree;
    const eliminator = new LabelEliminator();
    return mapFunctions(tree, (fn) => eliminator.function(fn));
  },
});
