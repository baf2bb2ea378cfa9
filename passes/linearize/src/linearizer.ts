import {
  type Block,
  type Expression,
  GraphBuilder,
  type GraphFunction,
  graphFunctionOf,
  Has,
  type If,
  Label,
  type Loop,
  type Node,
  type Statement,
  type Switch,
  type Sym,
  type TreeFunction,
  voidType,
  withArgs,
} from "@nanoshade/ir";

const temporaryOf = (pointer: Node): Sym | undefined =>
  pointer.kind === "variable" && pointer.op.kind === "temporary" ? pointer.op : undefined;

class Linearizer extends GraphBuilder {
  private breakTarget: Label | undefined = undefined;
  private continueTarget: Label | undefined = undefined;

  /** What follows a jump cannot be reached, and is left out. */
  block({ args }: Block): void {
    for (let i = 0; i < args.length && this.current; i++) this.statement(args[i]);
  }

  /** Replaces each load of a temporary by the value that it holds here. */
  private resolved<N extends Node>(node: N): N {
    if (!(node.has & Has.Temporary)) return node;
    const temporary = node.kind === "load" && temporaryOf(node.args[0]);
    if (temporary) return this.read(temporary) as N;
    return withArgs(
      node,
      (node.args as readonly Node[]).map((arg) => this.resolved(arg)),
    );
  }

  private statement(node: Statement): void {
    switch (node.kind) {
      case "store": {
        const temporary = temporaryOf(node.args[0]);
        if (temporary) this.write(temporary, this.resolved(node.args[1]));
        else this.add(this.resolved(node));
        break;
      }
      case "let":
      case "evaluate":
        this.add(this.resolved(node));
        break;
      case "discard":
        if (node.op) this.end(node.op);
        else this.add(node);
        break;
      case "block":
        this.block(node);
        break;
      case "if":
        this.if(node);
        break;
      case "switch":
        this.switch(node);
        break;
      case "loop":
        this.loop(node);
        break;
      case "break":
        this.jump(this.breakTarget as Label);
        break;
      case "continue":
        this.jump(this.continueTarget as Label);
        break;
      case "return":
        this.end("return", node.args[0] && this.resolved(node.args[0]));
        break;
    }
  }

  private arm(label: Label, body: Block, merge: Label): void {
    this.place(label);
    this.block(body);
    this.jump(merge);
  }

  /** A construct needs its merge block even if no path gets there. */
  private placeMerge(merge: Label): void {
    this.place(merge);
    if (merge.predecessors.length === 0) this.end("unreachable");
  }

  private if({ args: [test, accept, reject] }: If): void {
    const condition = this.resolved(test);
    const merge = new Label();
    // Leaving a construct needs no construct of its own, so the test of a `while` loop is a single branch.
    if (accept.args.length === 0 && reject.args.length === 1 && reject.args[0].kind === "break") {
      this.end("branch", condition, [merge, this.breakTarget as Label]);
      this.place(merge);
      return;
    }
    const whenFalse = reject.args.length > 0 ? new Label() : merge;
    const whenTrue = accept.args.length > 0 || whenFalse === merge ? new Label() : merge;
    (this.current as Label).merge = merge;
    this.end("branch", condition, [whenTrue, whenFalse]);
    if (whenTrue !== merge) this.arm(whenTrue, accept, merge);
    if (whenFalse !== merge) this.arm(whenFalse, reject, merge);
    this.placeMerge(merge);
  }

  private switch({ args: [selector, ...cases] }: Switch): void {
    const value = this.resolved(selector);
    const header = this.current as Label;
    const merge = new Label();
    const labels = cases.map(() => new Label());
    const selectors: number[] = [];
    const targets = [merge];
    cases.forEach(({ op }, i) => {
      for (const key of op) {
        if (key === "default") targets[0] = labels[i];
        else {
          selectors.push(key);
          targets.push(labels[i]);
        }
      }
    });
    header.merge = merge;
    header.selectors = selectors;
    this.end("switch", value, targets);
    const { breakTarget } = this;
    this.breakTarget = merge;
    for (const [i, { args }] of cases.entries()) this.arm(labels[i], args[0], merge);
    this.breakTarget = breakTarget;
    this.placeMerge(merge);
  }

  private loop({ args: [body, continuing] }: Loop): void {
    const { breakTarget, continueTarget } = this;
    const header = new Label();
    const start = new Label();
    this.breakTarget = header.merge = new Label();
    this.continueTarget = header.continuing = new Label();
    this.jump(header);
    this.place(header);
    this.jump(start);
    this.arm(start, body, header.continuing);

    this.place(header.continuing);
    const last = continuing.args.at(-1);
    // A loop keeps its way back even if nothing continues, but then the body's values are not there to use.
    if (header.continuing.predecessors.length > 0) {
      this.block(continuing);
      if (last?.kind === "break-if" && this.current)
        this.end("branch", this.resolved<Expression>(last.args[0]), [header.merge, header]);
    }
    this.jump(header);
    this.breakTarget = breakTarget;
    this.continueTarget = continueTarget;
    this.placeMerge(header.merge);
  }
}

export function linearizeFunction(fn: TreeFunction): GraphFunction {
  const { symbol, locals, body } = fn;
  const linearizer = new Linearizer();
  linearizer.place(new Label());
  linearizer.block(body);
  linearizer.end(symbol.type === voidType ? "return" : "unreachable");
  const variables = body.has & Has.Temporary ? locals.filter(({ kind }) => kind !== "temporary") : locals;
  return graphFunctionOf(fn, linearizer.finish(), variables);
}
