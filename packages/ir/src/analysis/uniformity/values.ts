/** How values and variables differ between invocations, with no regard to the order of stores. */
import { BUILTIN_VALUES, type BuiltinValue, type StageIo } from "../../interface.ts";
import type { EntryPoint } from "../../module.ts";
import type { Sym } from "../../symbol.ts";
import { Has } from "../../tree/features.ts";
import type { BuiltinCall, Call, Expression, Node } from "../../tree/node.ts";
import { partCount } from "../../types/composite.ts";
import { Scalars } from "../../types/numeric.ts";
import { storedType, type Type } from "../../types/type.ts";
import { isList, joined, mixed, operated, partOf, Sizes, type Spread, varies } from "./spreads.ts";

/** The invocations that are compared. Outside a compute shader, `"workgroup"` stands for all those of one draw. */
export type UniformityScope = "workgroup" | "subgroup";

export interface SpreadOptions {
  readonly scope: UniformityScope;
  /** It tells apart the parts of a composite, and knows how an invocation's ids are made. */
  readonly seesParts: boolean;
  /** It takes it that no product of sizes wraps around, and that no variable is read before it is written. */
  readonly isTrusting: boolean;
}

/** A value with more scalars than this is taken as a whole. */
const MAX_LEAVES = 64;

/** Stands for the variable that holds what a function returns. */
export const RESULT = "result";

type Holder = Sym | typeof RESULT;

const leavesOf = (spread: Spread): number =>
  isList(spread) ? spread.reduce((sum: number, part) => sum + leavesOf(part), 0) : 1;

const bounded = (spread: Spread): Spread => (leavesOf(spread) > MAX_LEAVES ? mixed([spread]) : spread);

export const isOwn = ({ type }: Node): boolean =>
  type.kind === "pointer" && (type.space === "function" || type.space === "private" || type.space === "output");

const isInteger = ({ type }: Node): boolean => (type.bit & Scalars.integer) !== 0;

const BY_COMPONENT = new Set("select abs sign min max clamp floor ceil round trunc fract mix step fma".split(" "));

/** Each component of the result comes from those of the operands at its place, if they have its shape or are scalars. */
function byComponent({ type, args }: Expression, operands: readonly Spread[]): Spread {
  if (type.kind !== "vector") return mixed(operands);
  const fits = ({ type: each }: Node): boolean =>
    each.kind === "scalar" || (each.kind === "vector" && each.count === type.count);
  if (!(args as readonly Node[]).every(fits)) return mixed(operands);
  return Array.from({ length: type.count }, (_, position) => mixed(operands.map((each) => partOf(each, position))));
}

/** The spreads of a function's variables, `let`s and parameters, and of its result, as one chain of calls runs it. */
export type Held = Map<Holder, Spread>;

/** Follows values. Statements, blocks and calls are left to a subclass. */
export abstract class ValueSpreads {
  /** The expressions and the symbols that may differ between the invocations that come to them together. */
  readonly varying = new Set<Node | Sym>();
  /** The symbols that have been given a value. */
  readonly known = new Set<Sym>();
  /** For each node that has been come to, whether that may be by only some of the invocations. */
  readonly isApartAt = new Map<Node, boolean>();
  protected readonly options: SpreadOptions;
  protected readonly sizes: Sizes;
  protected readonly globals: Held = new Map();
  protected entryPoint: EntryPoint | undefined;
  protected changes = 0;
  protected steps = 0;

  constructor(options: SpreadOptions) {
    this.options = options;
    this.sizes = new Sizes(options.isTrusting);
  }

  protected abstract get held(): Held;
  protected abstract call(call: Call, isApart: boolean): Spread;
  /** Whether invocations may go different ways at a node that decides by its first operand, or not all come to it. */
  protected abstract decide(node: Node, isApart: boolean): boolean;

  protected input(io: StageIo | undefined, type: Type): Spread {
    const { entryPoint, options, sizes } = this;
    if (type.kind === "struct" && options.seesParts)
      return type.members.map((member, i) => this.input(io?.members?.[i] ?? member.io, member.type));
    if (!entryPoint || !io?.builtin) return "varies";
    const { uniformIn }: BuiltinValue = BUILTIN_VALUES[io.builtin];
    const isWide = uniformIn === "workgroup" && entryPoint.stage === "compute";
    if (isWide || (uniformIn && options.scope === "subgroup")) return "same";
    if (!options.seesParts) return "varies";
    const { workgroupSize = [] } = entryPoint;
    const extent = [0, 1, 2].map((axis) => (workgroupSize[axis] ? sizes.of(workgroupSize[axis]) : 1));
    const isGlobal = io.builtin === "global_invocation_id";
    const ids = extent.map((size, axis): Spread => (size === 1 ? "same" : { isGlobal, axis, size }));
    if (isGlobal || io.builtin === "local_invocation_id") return ids;
    if (io.builtin !== "local_invocation_index") return "varies";
    if (extent[1] === 1 && extent[2] === 1) return ids[0];
    // The index of a workgroup with several dimensions is an axis of its own.
    const isFixed = extent.every((size) => typeof size === "number");
    return isFixed ? { isGlobal, axis: 3, size: extent[0] * extent[1] * extent[2] } : "varies";
  }

  protected heldBy(holder: Holder): Spread {
    return this.homeOf(holder).get(holder) ?? "unset";
  }

  protected hold(holder: Holder, spread: Spread): void {
    const known = this.heldBy(holder);
    const next = joined(known, this.options.seesParts ? bounded(spread) : mixed([spread]));
    if (next === known) return;
    this.homeOf(holder).set(holder, leavesOf(next) > MAX_LEAVES && varies(next) ? "varies" : next);
    this.changes++;
    if (holder === RESULT) return;
    this.known.add(holder);
    if (varies(next)) this.varying.add(holder);
  }

  protected write(pointer: Expression, spread: Spread, isApart: boolean): void {
    const base = pointer.args[0] as Expression | undefined;
    if (!base) this.hold(pointer.op as Sym, spread);
    else if (pointer.kind === "member") {
      const length = partCount(storedType(base.type));
      const parts = Array.from({ length }, (_, i): Spread => (i === pointer.op ? spread : "unset"));
      this.write(base, parts, isApart);
    } else {
      const indices = pointer.args.slice(1).map((index) => this.value(index as Expression, isApart));
      this.write(base, mixed([spread, ...indices]), isApart);
    }
  }

  protected note(node: Node, isApart: boolean): void {
    this.steps++;
    if (isApart || !this.isApartAt.has(node)) this.isApartAt.set(node, isApart);
  }

  /** For a pointer, this is what it points to. With no data race, all read the same at one place in shared memory. */
  protected value(node: Expression, isApart: boolean): Spread {
    this.note(node, isApart);
    const spread = this.spreadOf(node, isApart);
    if (varies(spread)) this.varying.add(node);
    return spread;
  }

  private homeOf(holder: Holder): Held {
    return holder !== RESULT && holder.kind === "global" ? this.globals : this.held;
  }

  private spreadOf(node: Expression, isApart: boolean): Spread {
    if (node.kind === "variable") return this.heldBy(node.op);
    if (node.kind === "value" && node.has & Has.Runtime) return this.heldBy(node.op);
    if (node.kind === "call") return this.call(node, isApart);
    if (node.kind === "logical") {
      const splits = this.decide(node, isApart);
      return mixed([this.value(node.args[1], splits), splits ? "varies" : "same"]);
    }
    // An analysis that loses sight of parts in a variable does so within one expression too.
    const seen = (spread: Spread): Spread => (!this.options.seesParts && isList(spread) ? mixed(spread) : spread);
    const args = (node.args as readonly Expression[]).map((arg) => seen(this.value(arg, isApart)));
    switch (node.kind) {
      case "load":
        return args[0];
      case "member":
        return partOf(args[0], node.op);
      case "swizzle":
        return node.op.map((position) => partOf(args[0], position));
      case "construct": {
        if (node.type.kind === "struct") return bounded(args);
        const parts = node.args.flatMap(({ type }, i) =>
          type.kind === "vector" ? Array.from({ length: type.count }, (_, k) => partOf(args[i], k)) : [args[i]],
        );
        return node.type.kind === "vector" && parts.length > 1 ? parts : mixed(args);
      }
      case "convert":
      case "bitcast":
        return isInteger(node) && isInteger(node.args[0]) ? args[0] : byComponent(node, args);
      case "builtin":
        return this.builtin(node, args, isApart);
      default:
        return mixed(args);
    }
  }

  private builtin(call: BuiltinCall, args: readonly Spread[], isApart: boolean): Spread {
    const { op, type } = call;
    if (op.name === "workgroupUniformLoad") return "same";
    // Which invocations take part must be known, and a fragment shader's helpers may or may not.
    const isWhole = !isApart && this.options.scope === "subgroup" && this.entryPoint?.stage === "compute";
    if (op.row.varies === "subgroup" && isWhole) return "same";
    if (op.row.effect) for (const arg of call.args) if (isOwn(arg)) this.write(arg, "varies", isApart);
    const texture = op.name === "textureLoad" ? call.args[0].type : undefined;
    if (op.row.varies || op.row.effect || (texture?.kind === "texture" && texture.access === "read_write"))
      return "varies";
    if (op.form === "function") return BY_COMPONENT.has(op.name) ? byComponent(call, args) : mixed(args);
    if (args.length !== 2 || !isInteger(call)) return byComponent(call, args);
    if (type.kind !== "vector") return operated(call, args, 0, this.sizes);
    return Array.from({ length: type.count }, (_, position) => operated(call, args, position, this.sizes));
  }
}
