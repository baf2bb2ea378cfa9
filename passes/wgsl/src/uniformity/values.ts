import {
  type AddedOperation,
  type BuiltinCall,
  type Call,
  type DiagnosticFilter,
  type Expression,
  Has,
  type Node,
  PointerRoots,
  type PointerType,
  type Sym,
  type TreeFunction,
  type Type,
} from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";
import { type Demand, demandOf, type Scope } from "./demands.ts";
import { Vertex, varying } from "./graph.ts";

/**
 * What a function's callers need to know. Its inputs are numbered: 0 is the control flow at the call, then come each
 * parameter's value and, for a pointer, what it points to.
 */
export interface Summary {
  /** For each input, the most severe demand that it be uniform. */
  readonly demands: readonly (Demand | undefined)[];
  readonly result: Outcome;
  /** For each parameter that points into the function space, what is there after the call. */
  readonly contents: readonly (Outcome | undefined)[];
}

export interface Outcome {
  /** What makes it vary, if anything does. */
  readonly causes: readonly Vertex[];
  /** The inputs that it depends on. */
  readonly inputs: readonly number[];
}

/** A vertex that must be uniform, because of a demand here or in a function that is called here. */
export interface Requirement {
  readonly vertex: Vertex;
  readonly demand: Demand;
  readonly subject: "control flow" | "argument";
  readonly span: Span;
  readonly callee: Sym | undefined;
}

export const isLocalPointer = (type: Type): boolean => type.kind === "pointer" && type.space === "function";

/** Adds a function's expressions to its uniformity graph. */
export class ValueGraph {
  readonly requirements: Requirement[] = [];
  /** The value of each `let` and parameter. For a pointer, this is its address. */
  protected readonly values = new Map<Sym, Vertex>();
  /** What each variable in the function space holds at the point being analyzed. */
  protected readonly contents = new Map<Sym, Vertex>();
  protected readonly roots: PointerRoots;
  protected filters: readonly DiagnosticFilter[];
  protected readonly scope: Scope;
  /** The demands to check. A target that cannot analyze subgroups holds their demands to the whole workgroup. */
  private readonly enforced: readonly Scope[];
  private readonly summaries: ReadonlyMap<Sym, Summary>;

  constructor(
    fn: TreeFunction,
    scope: Scope,
    enforced: readonly Scope[],
    filters: readonly DiagnosticFilter[],
    summaries: ReadonlyMap<Sym, Summary>,
  ) {
    this.roots = new PointerRoots(fn.body);
    this.scope = scope;
    this.enforced = enforced;
    this.filters = filters;
    this.summaries = summaries;
  }

  protected value(expression: Expression, flow: Vertex, into = new Vertex(flow)): Vertex {
    this.addDependencies(expression, flow, into);
    return into;
  }

  /** The value of something that decides where control goes. */
  protected decision(expression: Expression, flow: Vertex): Vertex {
    return this.value(
      expression,
      flow,
      new Vertex(flow, { message: "control flow depends on this", span: expression.span }),
    );
  }

  /** Notes a write through a pointer. What it leaves of a variable's old value is still there. */
  protected write(pointer: Expression, value: Vertex): void {
    if (!isLocalPointer(pointer.type)) return;
    const root = this.roots.of(pointer);
    if (!this.roots.isWhole(pointer)) value.dependOn(this.contents.get(root));
    this.contents.set(root, value);
  }

  private addDependencies(node: Expression, flow: Vertex, into: Vertex): void {
    if (!(node.has & Has.Runtime)) return;
    if (node.kind === "value") into.dependOn(this.values.get(node.op));
    else if (node.kind === "call") this.call(node, flow, into);
    else if (node.kind === "builtin" && !node.op.isConst) this.builtin(node, flow, into);
    else if (node.kind === "logical") {
      const left = this.decision(node.args[0], flow);
      into.dependOn(left);
      this.addDependencies(node.args[1], left, into);
    } else {
      for (let i = 0; i < node.args.length; i++) this.addDependencies(node.args[i], flow, into);
      if (node.kind === "load") into.dependOn(this.read(node.args[0], node));
    }
  }

  private read(pointer: Expression, load?: Node): Vertex | undefined {
    const { space, access } = pointer.type as PointerType;
    if (access === "read" && space !== "input") return undefined;
    const root = this.roots.of(pointer);
    if (space === "function") return this.contents.get(root);
    const message = `this reads '${root.name}', in the ${space} space, where invocations may see different values`;
    return varying({ message, span: pointer.span }, load);
  }

  private builtin(call: BuiltinCall, flow: Vertex, into: Vertex): void {
    const { op, span } = call;
    const args = call.args.map((arg) => this.value(arg, flow));
    for (const arg of args) into.dependOn(arg);
    const demand = demandOf(call, this.filters);
    if (demand && this.enforced.includes(demand.scope)) {
      this.requirements.push({ vertex: flow, demand, subject: "control flow", span, callee: undefined });
      const position = op.row.uniformOperand ?? -1;
      if (position >= 0) {
        this.requirements.push({
          vertex: args[position],
          demand,
          subject: "argument",
          span: call.args[position].span,
          callee: undefined,
        });
      }
    }
    if (op.row.added) this.accesses(call, op.row.added, args, into);
    const texture = op.name === "textureLoad" ? call.args[0].type : undefined;
    const readsWritable = texture?.kind === "texture" && texture.access === "read_write";
    if (
      op.row.varies === "invocation" ||
      (op.row.varies === "subgroup" && this.scope === "workgroup") ||
      readsWritable
    ) {
      into.dependOn(
        varying(
          { message: `the result of '${op.name}' may differ between invocations`, span },
          op.name === "atomicLoad" ? call : undefined,
        ),
      );
    }
  }

  /** What an added operation gives, and what it writes, may come from any of its operands and all that they point to. */
  private accesses(
    { op, args, span }: BuiltinCall,
    { accesses }: AddedOperation,
    values: Vertex[],
    into: Vertex,
  ): void {
    const source = op.row.varies
      ? varying({ message: `'${op.name}' may differ between invocations`, span })
      : new Vertex();
    for (const [i, arg] of args.entries()) {
      source.dependOn(values[i]);
      if (accesses[i]) source.dependOn(this.read(arg));
    }
    into.dependOn(source);
    for (const [i, arg] of args.entries()) if (accesses[i] === "writes") this.write(arg, new Vertex(source));
  }

  private call({ op: callee, args, span }: Call, flow: Vertex, into: Vertex): void {
    const summary = this.summaries.get(callee) as Summary;
    const values = args.map((arg) => this.value(arg, flow));
    const inputs = [flow];
    args.forEach((arg, i) => {
      const pointee = new Vertex(values[i]);
      if (isLocalPointer(arg.type)) pointee.dependOn(this.read(arg));
      inputs.push(values[i], pointee);
    });
    summary.demands.forEach((demand, input) => {
      if (!demand) return;
      const where = input === 0 ? span : args[(input - 1) >> 1].span;
      const subject = input === 0 ? "control flow" : "argument";
      this.requirements.push({ vertex: inputs[input], demand, subject, span: where, callee });
    });

    const vertexOf = (outcome: Outcome, what: string): Vertex => {
      const vertex =
        outcome.causes.length > 0
          ? varying(
              { message: `what '${callee.name}' ${what} may differ between invocations`, span },
              undefined,
              outcome.causes,
            )
          : new Vertex(flow);
      for (const input of outcome.inputs) vertex.dependOn(inputs[input]);
      return vertex;
    };
    into.dependOn(vertexOf(summary.result, "returns"));
    summary.contents.forEach((outcome, i) => {
      if (outcome) this.write(args[i], vertexOf(outcome, "stores"));
    });
  }
}
