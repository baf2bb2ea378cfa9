import {
  type Call,
  type Expression,
  Has,
  type Node,
  partCount,
  type Sym,
  type Tree,
  type TreeFunction,
} from "@nanoshade/ir";
import { type Part, Parts } from "./parts.ts";
import { afterCopy, type Copy, type Path, pathTo, stepAt, stepOf, WHOLE } from "./paths.ts";

/**
 * A node, or something that holds a value: a `let`, a parameter, a function's result, or a part of memory. A function
 * itself stands for being called.
 */
type Vertex = Node | Sym | Part | TreeFunction;

/** With no `copy`, any part of the one end may go into every part of the other. */
interface Edge {
  readonly to: Vertex;
  readonly copy: Copy | undefined;
}

/** A value that is in more places of one vertex than this is taken to be everywhere in it. */
const MAX_PATHS = 16;

/** All that the edges lead to, each with the one start that leads there, or nothing if there are several. */
function closure(
  start: Iterable<Node>,
  edges: ReadonlyMap<Vertex, Edge[]>,
  enters: (node: Node) => boolean,
  tellsOrigins = false,
): Map<Vertex, Node | undefined> {
  const origins = new Map<Vertex, Node | undefined>();
  const places = new Map<Vertex, Map<Path, Node | undefined>>();
  const pending: [Vertex, Path, Node | undefined][] = [];
  const arrive = (vertex: Vertex, exact: Path, origin: Node | undefined): void => {
    const known = places.get(vertex) ?? new Map<Path, Node | undefined>();
    const path = known.size < MAX_PATHS || known.has(exact) ? exact : "";
    const isNew = !known.has(path);
    if (!isNew && (!known.get(path) || known.get(path) === origin)) return;
    places.set(vertex, known.set(path, isNew ? origin : undefined));
    origins.set(vertex, !origins.has(vertex) || origins.get(vertex) === origin ? known.get(path) : undefined);
    pending.push([vertex, path, known.get(path)]);
  };
  for (const node of start) arrive(node, "", tellsOrigins ? node : undefined);
  // An array's iterator also visits what is added on the way.
  for (const [vertex, path, origin] of pending) {
    for (const { to, copy } of edges.get(vertex) ?? []) {
      const next = copy ? afterCopy(path, copy) : "";
      if (next !== undefined && (!("args" in to) || enters(to))) arrive(to, next, origin);
    }
  }
  return origins;
}

/** How a node takes one of its operands, if it only moves it. */
function copyBy(node: Node, position: number): Copy | undefined {
  const { kind, type, args } = node;
  if (args[position]?.type.kind === "pointer") return undefined;
  if (kind === "let" || kind === "var" || kind === "return" || kind === "store") return WHOLE;
  if (kind === "member" || kind === "index") return position === 0 ? { out: stepOf(node), into: "" } : undefined;
  return kind === "construct" && args.length === partCount(type) ? { out: "", into: stepAt(position) } : undefined;
}

/** The vertices that a search came to. */
export type Reached = Pick<ReadonlySet<unknown>, "has">;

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
  private readonly users = new Map<Vertex, Edge[]>();
  private readonly sources = new Map<Vertex, Edge[]>();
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
  after(nodes: Iterable<Node>, enters: (node: Node) => boolean = anyNode): Reached {
    return closure(nodes, this.users, enters);
  }

  /** As `after`, and with each the one of these nodes that it comes from, or nothing if there are several. */
  origins(nodes: readonly Node[], enters: (node: Node) => boolean): ReadonlyMap<Vertex, Node | undefined> {
    return closure(nodes, this.users, enters, true);
  }

  /** These nodes, and all that may go into them by way of nodes that `enters` accepts. */
  before(nodes: Iterable<Node>, enters: (node: Node) => boolean = anyNode): Reached {
    return closure(nodes, this.sources, enters);
  }

  /** All that may go into a decision, or into memory or a texture that outlives the invocation. */
  observed(): Reached {
    const leaves = (node: Node): boolean =>
      node.kind === "store" ? !isLocal(node.args[0]) : node.kind === "builtin" && !!node.op.row.effect;
    return this.before([...this.conditions, ...this.nodes.filter(leaves).flatMap(({ args }): readonly Node[] => args)]);
  }

  private connect(from: Vertex, to: Vertex, copy?: Copy): void {
    const forward = { to, copy };
    const back = { to: from, copy: copy && { out: copy.into, into: copy.out } };
    if (!this.users.get(from)?.push(forward)) this.users.set(from, [forward]);
    if (!this.sources.get(to)?.push(back)) this.sources.set(to, [back]);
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
    for (const [position, arg] of node.args.entries()) {
      const leaving = this.add(arg, fn, inner);
      // What a call gives comes from what its function returns.
      if (arg.type.kind !== "void" && kind !== "call") this.connect(arg, node, copyBy(node, position));
      if (leaving.length === 0) continue;
      for (const jump of leaving) jumps.push(jump);
      if (kind !== "loop") this.govern(arg, node);
      if (kind === "block") inner = arg;
    }
    const path = kind === "load" || kind === "store" ? pathTo(node.args[0]) : "";
    for (const holder of this.readBy(node)) this.connect(holder, node, { out: path, into: "" });
    const holders = this.writtenBy(node, fn);
    for (const holder of holders) this.connect(node, holder, { out: "", into: path });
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
      if (symbol.type.kind !== "pointer") this.connect(args[i], symbol, WHOLE);
      for (const part of symbol.type.kind === "pointer" ? this.parts.at(args[i]) : []) {
        this.connect(part, this.parts.get(symbol), { out: pathTo(args[i]), into: "" });
        this.connect(this.parts.get(symbol), part, { out: "", into: pathTo(args[i]) });
      }
    }
  }
}
