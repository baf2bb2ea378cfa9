import {
  Behavior,
  type Block,
  BUILTIN_VALUES,
  type Case,
  type Expression,
  Has,
  type If,
  type Loop,
  loopBehavior,
  make,
  type Parameter,
  type Stage,
  type StageIo,
  type Statement,
  type Switch,
  type Sym,
  sequenceBehavior,
  switchBehavior,
  type TreeFunction,
  walkWhere,
} from "@nanoshade/ir";
import { Vertex, varying } from "./graph.ts";
import { isLocalPointer, ValueGraph } from "./values.ts";

/** A place where paths meet: for each variable that may have changed on the way, all the values that arrive. */
type Join = readonly { readonly variable: Sym; readonly vertex: Vertex }[];

const newJoin = (variables: readonly Sym[]): Join => variables.map((variable) => ({ variable, vertex: new Vertex() }));

/** Builds the uniformity graph of one function, by the specification's rules for statements. */
export class FlowGraph extends ValueGraph {
  readonly result = new Vertex();
  /** What each parameter that points into the function space points to on return, in their order. */
  onReturn: Join = newJoin([]);
  /** The variables to treat as phis, each of which is stored to again on every path into a join. */
  phis: ReadonlySet<Sym> | undefined = undefined;
  private onBreak: Join = this.onReturn;
  private onContinue: Join = this.onReturn;
  /** The behavior of the statement last analyzed. */
  private behavior: number = Behavior.Next;

  build({ parameters, entryPoint, locals, body }: TreeFunction): void {
    const atCall = new Vertex();
    atCall.input = 0;
    for (let i = 0; i < parameters.length; i++) {
      const parameter = parameters[i];
      const value = entryPoint ? this.stageInput(parameter, entryPoint.stage) : new Vertex();
      const pointee = new Vertex();
      value.input = 2 * i + 1;
      pointee.input = 2 * i + 2;
      this.values.set(parameter.symbol, value);
      if (isLocalPointer(parameter.symbol.type)) this.contents.set(parameter.symbol, pointee);
    }
    this.onReturn = newJoin([...this.contents.keys()]);
    for (const local of locals) this.contents.set(local, atCall);
    this.arriveIfNext(this.onReturn, this.block(body, atCall));
  }

  private stageInput({ symbol: { name, type, span }, io }: Parameter, stage: Stage): Vertex {
    const isUniform = (input: StageIo | undefined): boolean => {
      const extent = input?.builtin && BUILTIN_VALUES[input.builtin].uniformIn;
      return stage === "compute" && (extent === "workgroup" || extent === this.scope);
    };
    const uniform = type.kind === "struct" ? type.members.every((member) => isUniform(member.io)) : isUniform(io);
    return uniform ? new Vertex() : varying({ message: `the input '${name}' may differ between invocations`, span });
  }

  /** The variables from outside a statement that it may write to. */
  private changedBy(statement: Statement): Sym[] {
    const changed = new Set<Sym>();
    walkWhere(statement, Has.Effect, ({ args }) => {
      for (const arg of args as readonly Expression[]) if (isLocalPointer(arg.type)) changed.add(this.roots.of(arg));
    });
    return [...changed].filter((variable) => this.contents.has(variable));
  }

  private snapshot(variables: readonly Sym[]): Join {
    return variables.map((variable) => ({ variable, vertex: this.contents.get(variable) as Vertex }));
  }

  private arrive(join: Join, flow: Vertex): void {
    for (const { variable, vertex } of join) {
      vertex.dependOn(this.contents.get(variable));
      if (this.phis?.has(variable)) vertex.dependOn(flow);
    }
  }

  private arriveIfNext(join: Join, flow: Vertex): void {
    if (this.behavior & Behavior.Next) this.arrive(join, flow);
  }

  private resumeFrom(join: Join): void {
    for (const { variable, vertex } of join) this.contents.set(variable, vertex);
  }

  /** Each of these takes the control flow before a statement, and gives the control flow after it. */
  private block({ op, args }: Block, before: Vertex): Vertex {
    const { filters } = this;
    if (op) this.filters = [...filters, ...op];
    let flow = before;
    let behavior: number = Behavior.Next;
    for (let i = 0; i < args.length && behavior & Behavior.Next; i++) {
      this.behavior = Behavior.Next;
      flow = this.statement(args[i], flow);
      behavior = sequenceBehavior(behavior, this.behavior);
    }
    this.filters = filters;
    this.behavior = behavior;
    return flow;
  }

  private statement(node: Statement, flow: Vertex): Vertex {
    switch (node.kind) {
      case "block":
        return this.block(node, flow);
      case "if":
      case "switch":
        return this.branches(node, flow);
      case "loop":
        return this.loop(node, flow);
      case "extended": {
        // It is at worst a loop that its operands keep going.
        const body = make.block([make.breakUnless(node.args[0]), node.args[1]]);
        return this.loop(make.statement("loop", undefined, [body, make.EMPTY_BLOCK], node.span), flow);
      }
      case "let":
        this.values.set(node.op, this.value(node.args[0], flow));
        break;
      case "var":
        this.contents.set(node.op, node.args[0] ? this.value(node.args[0], flow) : flow);
        break;
      case "store":
        this.write(node.args[0], this.value(node.args[1], flow, this.value(node.args[0], flow)));
        break;
      case "evaluate":
        this.value(node.args[0], flow);
        break;
      case "return":
        this.result.dependOn(node.args[0] && this.value(node.args[0], flow));
        this.jump(this.onReturn, Behavior.Return, flow);
        break;
      case "break":
        this.jump(this.onBreak, Behavior.Break, flow);
        break;
      case "continue":
        this.jump(this.onContinue, Behavior.Continue, flow);
        break;
      case "break-if": {
        const condition = this.decision(node.args[0], flow);
        this.jump(this.onBreak, Behavior.Break | Behavior.Next, condition);
        return condition;
      }
    }
    return flow;
  }

  private jump(target: Join, behavior: number, flow: Vertex): void {
    this.arrive(target, flow);
    this.behavior = behavior;
  }

  private branches(node: If | Switch, flow: Vertex): Vertex {
    const decision = this.decision(node.args[0], flow);
    const changed = this.changedBy(node);
    const before = this.snapshot(changed);
    const after = newJoin(changed);
    const end = new Vertex();
    const { onBreak } = this;
    if (node.kind === "switch") this.onBreak = after;
    let behavior = 0;
    for (const branch of node.args.slice(1) as (Block | Case)[]) {
      this.resumeFrom(before);
      const afterBranch = this.block(branch.kind === "case" ? branch.args[0] : branch, decision);
      end.dependOn(afterBranch);
      this.arriveIfNext(after, afterBranch);
      behavior |= this.behavior;
    }
    this.onBreak = onBreak;
    this.resumeFrom(after);
    this.behavior = node.kind === "switch" ? switchBehavior(behavior) : behavior;
    // Invocations that can only leave by the end come together again there.
    return this.behavior === Behavior.Next ? flow : end;
  }

  private loop(node: Loop, flow: Vertex): Vertex {
    const changed = this.changedBy(node);
    const { onBreak, onContinue } = this;
    const head = newJoin(changed);
    this.onBreak = newJoin(changed);
    this.onContinue = newJoin(changed);
    this.arrive(head, flow);
    this.resumeFrom(head);
    const eachTrip = new Vertex(flow);
    const afterBody = this.block(node.args[0], eachTrip);
    const bodyBehavior = this.behavior;
    if (bodyBehavior & (Behavior.Next | Behavior.Continue)) {
      this.arriveIfNext(this.onContinue, afterBody);
      this.resumeFrom(this.onContinue);
      const afterTrip = this.block(node.args[1], afterBody);
      eachTrip.dependOn(afterTrip);
      this.arrive(head, afterTrip);
    }
    this.resumeFrom(this.onBreak);
    this.onBreak = onBreak;
    this.onContinue = onContinue;
    this.behavior = loopBehavior(bodyBehavior, this.behavior);
    return bodyBehavior & Behavior.Return ? afterBody : flow;
  }
}
