import { type Call, type Expression, Has, type Node, type Sym, type Tree, type TreeFunction } from "@nanoshade/ir";
import { type Part, Parts } from "./parts.ts";

/**
 * A node, or something that holds a value: a `let`, a parameter, a function's result, or a part of memory. A function
 * itself stands for being called.
 */
type Vertex = Node | Sym | Part | TreeFunction;

function closure(
  start: Iterable<Vertex>,
  edges: ReadonlyMap<Vertex, Vertex[]>,
  enters: (node: Node) => boolean,
): Set<Vertex> {
  const reached = new Set(start);
  // A set's iterator also visits what is added on the way.
  for (const vertex of reached) {
    for (const next of edges.get(vertex) ?? []) if (!("args" in next) || enters(next)) reached.add(next);
  }
  return reached;
}

/** Whether a pointer is to memory that only its own invocation can reach. */
export const isLocal = ({ type }: Node): boolean =>
  type.kind === "pointer" && (type.space === "function" || type.space === "private");

const JUMPS: ReadonlySet<string> = new Set(["break", "break-if", "continue", "return"]);

const anyNode = (): boolean => true;

/** Which values may go into which, across a whole module and with no regard to order. */
export class ValueFlow {
  readonly parts = new Parts();
  /** Every node that has operands. */
  readonly nodes: Node[] = [];
  /** The expressions that decide where control goes. */
  readonly conditions: Expression[] = [];
  private readonly users = new Map<Vertex, Vertex[]>();
  private readonly sources = new Map<Vertex, Vertex[]>();
  private readonly functions = new Map<Sym, TreeFunction>();
  private readonly followsControl: boolean;

  /** With `followsControl`, a condition also goes into whatever it can make happen, or keep from happening. */
  constructor({ functions }: Tree, followsControl = false) {
    this.followsControl = followsControl;
    for (const fn of functions) {
      this.functions.set(fn.symbol, fn);
      this.add(fn.body, fn.symbol, fn);
    }
  }

  /** These nodes, and all that they may go into by way of nodes that `enters` accepts. */
  after(nodes: Iterable<Node>, enters: (node: Node) => boolean = anyNode): ReadonlySet<Vertex> {
    return closure(nodes, this.users, enters);
  }

  /** As `after`, and with each the one of these nodes that it comes from, or nothing if there are several. */
  origins(nodes: readonly Node[], enters: (node: Node) => boolean): ReadonlyMap<Vertex, Node | undefined> {
    const origins = new Map<Vertex, Node | undefined>(nodes.map((node) => [node, node]));
    const pending: Vertex[] = [...nodes];
    for (const vertex of pending) {
      const origin = origins.get(vertex);
      for (const next of this.users.get(vertex) ?? []) {
        if ("args" in next && !enters(next)) continue;
        const isNew = !origins.has(next);
        if (!isNew && (!origins.get(next) || origins.get(next) === origin)) continue;
        origins.set(next, isNew ? origin : undefined);
        pending.push(next);
      }
    }
    return origins;
  }

  /** These nodes, and all that may go into them by way of nodes that `enters` accepts. */
  before(nodes: Iterable<Node>, enters: (node: Node) => boolean = anyNode): ReadonlySet<Vertex> {
    return closure(nodes, this.sources, enters);
  }

  /** All that may go into a decision, or into memory or a texture that outlives the invocation. */
  observed(): ReadonlySet<Vertex> {
    const leaves = (node: Node): boolean =>
      node.kind === "store" ? !isLocal(node.args[0]) : node.kind === "builtin" && !!node.op.row.effect;
    return this.before([...this.conditions, ...this.nodes.filter(leaves).flatMap(({ args }): readonly Node[] => args)]);
  }

  private connect(from: Vertex, to: Vertex): void {
    if (!this.users.get(from)?.push(to)) this.users.set(from, [to]);
    if (!this.sources.get(to)?.push(from)) this.sources.set(to, [from]);
  }

  /** `control` stands for what decides whether the node is reached. Gives the jumps that can leave the node. */
  private add(node: Node, fn: Sym, control: Vertex): Node[] {
    const { kind } = node;
    const decides = kind === "if" || kind === "switch" || kind === "break-if" || kind === "logical";
    if (decides) this.conditions.push(node.args[0]);
    if (node.args.length > 0) this.nodes.push(node);
    const governs = decides || kind === "loop";
    if (governs || JUMPS.has(kind)) this.govern(control, node);
    const jumps = JUMPS.has(kind) ? [node] : [];
    let inner = governs ? node : control;
    for (const arg of node.args) {
      const leaving = this.add(arg, fn, inner);
      // What a call gives comes from what its function returns.
      if (arg.type.kind !== "void" && kind !== "call") this.connect(arg, node);
      if (leaving.length === 0) continue;
      for (const jump of leaving) jumps.push(jump);
      if (kind !== "loop") this.govern(arg, node);
      if (kind === "block") inner = arg;
    }
    for (const holder of this.readBy(node)) this.connect(holder, node);
    const holders = this.writtenBy(node, fn);
    for (const holder of holders) this.connect(node, holder);
    if (holders.length > 0) this.govern(control, node);
    if (node.kind === "call") this.pass(node, control);
    if (kind !== "loop") return kind === "switch" ? jumps.filter((jump) => jump.kind !== "break") : jumps;
    for (const jump of jumps) if (jump.kind !== "continue") this.govern(jump, node);
    return jumps.filter((jump) => jump.kind === "return");
  }

  private govern(control: Vertex, node: Vertex): void {
    if (this.followsControl) this.connect(control, node);
  }

  private readBy(node: Node): readonly Vertex[] {
    if (node.kind === "value" || node.kind === "call") return [node.op];
    return node.kind === "load" ? this.parts.at(node.args[0]) : [];
  }

  private writtenBy(node: Node, fn: Sym): readonly Vertex[] {
    if (node.kind === "store") return this.parts.at(node.args[0]);
    if (node.kind === "var") return [this.parts.get(node.op)];
    return node.kind === "let" ? [node.op] : node.kind === "return" ? [fn] : [];
  }

  private pass({ op, args }: Call, control: Vertex): void {
    const callee = this.functions.get(op) as TreeFunction;
    if (callee.body.has & Has.Effect) this.govern(control, callee);
    for (const [i, { symbol }] of callee.parameters.entries()) {
      if (symbol.type.kind !== "pointer") this.connect(args[i], symbol);
      for (const part of symbol.type.kind === "pointer" ? this.parts.at(args[i]) : []) {
        this.connect(part, this.parts.get(symbol));
        this.connect(this.parts.get(symbol), part);
      }
    }
  }
}
