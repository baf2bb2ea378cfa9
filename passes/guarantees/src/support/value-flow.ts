import type { Call, Expression, Node, Sym, Tree, TreeFunction } from "@nanoshade/ir";
import { type Part, Parts } from "./parts.ts";

/** A node, or something that holds a value: a `let`, a parameter, a function's result, or a part of memory. */
type Vertex = Node | Sym | Part;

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

  /** With `followsControl`, a condition also goes into whatever is stored or returned under it. */
  constructor({ functions }: Tree, followsControl = false) {
    this.followsControl = followsControl;
    for (const fn of functions) {
      this.functions.set(fn.symbol, fn);
      this.add(fn.body, fn.symbol, undefined);
    }
  }

  /** These nodes, and all that they may go into by way of nodes that `enters` accepts. */
  after(nodes: Iterable<Node>, enters: (node: Node) => boolean = anyNode): ReadonlySet<Vertex> {
    return closure(nodes, this.users, enters);
  }

  /** These nodes, and all that may go into them. */
  before(nodes: Iterable<Node>): ReadonlySet<Vertex> {
    return closure(nodes, this.sources, anyNode);
  }

  /** All that may go into a decision, or into memory or a texture that outlives the invocation. */
  observed(): ReadonlySet<Vertex> {
    const leaves = (node: Node): boolean =>
      node.kind === "store" ? !isLocal(node.args[0]) : node.kind === "builtin" && !!node.op.row.effect;
    return this.before([...this.conditions, ...this.nodes.filter(leaves)]);
  }

  private connect(from: Vertex, to: Vertex): void {
    if (!this.users.get(from)?.push(to)) this.users.set(from, [to]);
    if (!this.sources.get(to)?.push(from)) this.sources.set(to, [from]);
  }

  /** `control` is the nearest `if` or `switch` around the node. */
  private add(node: Node, fn: Sym, control: Node | undefined): void {
    const decides = node.kind === "if" || node.kind === "switch" || node.kind === "break-if" || node.kind === "logical";
    if (decides) this.conditions.push(node.args[0]);
    if (decides && control) this.connect(control, node);
    if (node.args.length > 0) this.nodes.push(node);
    for (const arg of node.args) {
      this.add(arg, fn, decides && this.followsControl ? node : control);
      // What a call gives comes from what its function returns.
      if (arg.type.kind !== "void" && node.kind !== "call") this.connect(arg, node);
    }
    for (const holder of this.readBy(node)) this.connect(holder, node);
    for (const holder of this.writtenBy(node, fn)) {
      this.connect(node, holder);
      if (control) this.connect(control, holder);
    }
    if (node.kind === "call") this.pass(node);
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

  private pass({ op, args }: Call): void {
    for (const [i, { symbol }] of (this.functions.get(op) as TreeFunction).parameters.entries()) {
      if (symbol.type.kind !== "pointer") this.connect(args[i], symbol);
      for (const part of symbol.type.kind === "pointer" ? this.parts.at(args[i]) : []) {
        this.connect(part, this.parts.get(symbol));
        this.connect(this.parts.get(symbol), part);
      }
    }
  }
}
