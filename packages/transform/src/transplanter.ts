import {
  type BasicBlock,
  basicBlock,
  type Declaration,
  type Expression,
  type Graph,
  type GraphFunction,
  laidOutArray,
  type Node,
  nodeWith,
  pointerTo,
  type StructType,
  Sym,
  structOf,
  type Tree,
  type TreeFunction,
  type Type,
} from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";

/** What changes on the way. Whatever is left out stays as it is. */
export interface Transplant {
  /** Declarations that others stand for. These are left out of the copy. */
  readonly replaced: ReadonlyMap<Sym, Sym>;
  /** Is asked once about each structure, after its members. */
  struct?(type: StructType): StructType;
  /** Is asked once about each symbol that is not replaced, as it was. */
  symbol?(symbol: Sym): Sym;
  span?(span: Span): Span;
}

/** Copies a module, with other declarations, symbols, structures and spans in place of its own. */
export class Transplanter {
  private readonly changes: Transplant;
  private readonly types = new Map<Type, Type>();
  private readonly symbols = new Map<Sym, Sym>();
  /** A node can be the operand of many. */
  private readonly nodes = new Map<Node, Node>();

  constructor(changes: Transplant) {
    this.changes = changes;
  }

  module<M extends Tree | Graph>(tree: M): M {
    const staying = <Each extends Declaration>(list: readonly Each[]): Each[] =>
      list.filter(({ symbol }) => !this.changes.replaced.has(symbol));
    return {
      ...tree,
      structs: [...new Set(tree.structs.map((struct) => this.type(struct) as StructType))],
      constants: tree.constants.map((constant) => this.holder(constant)),
      overrides: staying(tree.overrides).map((override) => this.initialized(override)),
      globals: staying(tree.globals).map((global) => this.initialized(global)),
      functions: tree.functions.map((fn) => this.function(fn)),
    };
  }

  type(type: Type): Type {
    if (type.kind !== "pointer" && type.kind !== "array" && type.kind !== "struct") return type;
    const copy = this.types.get(type) ?? this.composite(type);
    this.types.set(type, copy);
    return copy;
  }

  symbol(symbol: Sym): Sym {
    const known = this.changes.replaced.get(symbol) ?? this.symbols.get(symbol);
    if (known) return known;
    const changed = this.changes.symbol?.(symbol) ?? symbol;
    const [type, span] = [this.type(changed.type), this.span(changed.span)];
    const copy = type === changed.type && span === changed.span ? changed : changed.with({ type, span });
    this.symbols.set(symbol, copy);
    return copy;
  }

  private span(span: Span): Span {
    return span && (this.changes.span?.(span) ?? span);
  }

  private composite(type: Extract<Type, { kind: "pointer" | "array" | "struct" }>): Type {
    if (type.kind === "struct") {
      const members = type.members.map((member) => ({ ...member, type: this.type(member.type) }));
      const isSame = members.every((member, i) => member.type === type.members[i].type);
      const struct = isSame ? type : structOf(type.name, members);
      return this.changes.struct?.(struct) ?? struct;
    }
    const element = this.type(type.element);
    if (type.kind === "pointer") return element === type.element ? type : pointerTo(element, type.space, type.access);
    const sizedBy = type.sizedBy && this.symbol(type.sizedBy);
    if (element === type.element && sizedBy === type.sizedBy) return type;
    return laidOutArray(element, sizedBy ?? (type.count || undefined), type.stride);
  }

  private holder<Holder extends { readonly symbol: Sym }>(holder: Holder): Holder {
    return { ...holder, symbol: this.symbol(holder.symbol) };
  }

  private initialized<Each extends Declaration & { readonly initializer?: Expression }>(each: Each): Each {
    return { ...this.holder(each), initializer: each.initializer && this.node(each.initializer) };
  }

  private function(fn: TreeFunction | GraphFunction): TreeFunction | GraphFunction {
    const { entryPoint } = fn;
    return {
      ...this.holder(fn),
      parameters: fn.parameters.map((parameter) => this.holder(parameter)),
      entryPoint: entryPoint && {
        ...entryPoint,
        workgroupSize: entryPoint.workgroupSize?.map((size) => this.node(size)),
        subgroupSize: entryPoint.subgroupSize && this.node(entryPoint.subgroupSize),
        modes: entryPoint.modes?.map((mode) => ({ ...mode, span: this.span(mode.span) })),
        interface: entryPoint.interface?.map((variable) => this.symbol(variable)),
      },
      locals: fn.locals.map((local) => this.symbol(local)),
      ...("body" in fn ? { body: this.node(fn.body) } : { blocks: fn.blocks.map((block) => this.block(block)) }),
    };
  }

  private block({ phis, instructions, merge, continuing, exit }: BasicBlock): BasicBlock {
    return basicBlock({
      phis: phis.map(({ symbol, incoming }) => ({
        symbol: this.symbol(symbol),
        incoming: incoming.map(({ from, value }) => ({ from, value: this.node(value) })),
      })),
      instructions: instructions.map((instruction) => this.node(instruction)),
      merge,
      continuing,
      exit: { ...exit, value: exit.value && this.node(exit.value) },
    });
  }

  private node<Each extends Node>(original: Each): Each {
    const known = this.nodes.get(original);
    if (known) return known as Each;
    const args = original.args.map((arg) => this.node(arg));
    const [type, span] = [this.type(original.type), this.span(original.span)];
    const copy = nodeWith<Node>(original, { type, op: this.op(original), args, span });
    this.nodes.set(original, copy);
    return copy as Each;
  }

  private op(original: Node): Node["op"] {
    if (original.op instanceof Sym) return this.symbol(original.op);
    const isNamed = original.kind === "constant" || original.kind === "const";
    return isNamed && original.op.name ? { ...original.op, name: this.symbol(original.op.name) } : original.op;
  }
}
