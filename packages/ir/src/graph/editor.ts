import { forEachOperand } from "../analysis/uses.ts";
import { check, checkExpression, reporting } from "../build/misuse.ts";
import { mapFunctions } from "../module.ts";
import { Sym } from "../symbol.ts";
import { substitute } from "../tree/copy.ts";
import { sameValue } from "../tree/equality.ts";
import * as make from "../tree/make.ts";
import type { Expression } from "../tree/node.ts";
import { sameType, type Type } from "../types/type.ts";
import { verifyGraph } from "../verify/graph.ts";
import { define, jumpTo, UNREACHABLE, withValue } from "./blocks.ts";
import type { Atom, BasicBlock, Exit, Graph, GraphFunction, Instruction } from "./graph.ts";
import { OpenBlocks } from "./open-blocks.ts";

function checkAtom(value: Expression, type: Type, what: string): asserts value is Atom {
  checkExpression(value, what);
  check(value.kind === "value" || value.kind === "constant", `${what} must be a constant or a name: use 'define'`);
  check(sameType(value.type, type), `${what} must be ${type.name}, but is ${value.type.name}`);
}

const isSameOperand = (a: Atom | undefined, b: Atom | undefined): boolean =>
  a?.kind === "constant" && b?.kind === "constant" ? sameValue(a.op.value, b.op.value) : a?.op === b?.op;

const DROP_MARKS = "to go on without structure, drop the marks with 'mark' and structurize afterwards";

/**
 * Changes one function of a Graph. Until it finishes, a block is named by the position that it had in the function, so
 * that the function's analyses can still be asked about it, and a new block gets the next number.
 *
 * Splitting, merging and removing keep phis and marks right, or throw `BuildError` if no marks would be.
 */
export class GraphEditor {
  private readonly fn: GraphFunction;
  private readonly all: OpenBlocks;

  constructor(fn: GraphFunction) {
    check(Array.isArray(fn?.blocks), "a GraphEditor needs a function of a Graph");
    this.fn = fn;
    this.all = new OpenBlocks(fn);
  }

  /** The blocks that there are now, in the order of their numbers. */
  get blocks(): number[] {
    return this.all.handles;
  }

  /** Whether a block is still there. */
  has(block: number): boolean {
    return this.all.has(block);
  }

  /** What a block holds now. Later edits do not change the object that is given. */
  block(block: number): BasicBlock {
    return this.all.read(block);
  }

  /** The blocks that now jump to one, once each, whether or not they can be reached. */
  predecessors(block: number): readonly number[] {
    return this.all.predecessors(block);
  }

  /** Whether a block is the `merge` or the `continuing` of another. */
  isMarked(block: number): boolean {
    return this.all.headersOf(block) !== undefined;
  }

  /** Makes a block that nothing jumps to yet. */
  addBlock(exit: Exit = UNREACHABLE, instructions: readonly Instruction[] = []): number {
    const block = this.all.add();
    this.setExit(block, exit);
    this.insert(block, instructions);
    return block;
  }

  /**
   * Gives a block another exit. A new edge to a block with phis needs `setIncoming`. An `if` or a `switch` whose exit
   * no longer chooses loses its mark, and a new choice needs `mark` if the Graph is to stay structured.
   */
  setExit(block: number, exit: Exit): void {
    check(Array.isArray(exit?.targets), "an exit needs 'targets': make one with 'jumpTo' or 'branchTo'");
    if (exit.value !== undefined) checkExpression(exit.value, "the value of an exit");
    this.ensure(!exit.targets.includes(0), "nothing may jump to block 0, which is the entry");
    for (const target of exit.targets) this.all.require(target);
    this.all.setExit(block, exit);
    const chooses = exit.kind === "branch" || exit.kind === "switch";
    if (!chooses && this.all.peek(block).continuing === undefined) this.mark(block);
  }

  /** Makes a block the head of a choice, or with `continuing` of a loop. With neither, it heads nothing. */
  mark(block: number, merge?: number, continuing?: number): void {
    this.ensure(merge !== undefined || continuing === undefined, "a loop needs a merge block");
    for (const named of [merge, continuing]) if (named !== undefined) this.all.require(named);
    this.all.setMarks(block, merge, continuing);
  }

  /** Sends the edge `from` -> `to` to `target`. If `to` leads there too, phis take what they would have through it. */
  redirect(from: number, to: number, target: number): void {
    const { exit } = this.edge(from, to);
    const values = this.valuesThrough(from, to, target);
    this.ensure(this.canBring(from, target, values), `block ${from} would bring two values to a phi of ${target}`);
    const targets = exit.targets.map((each) => (each === to ? target : each));
    this.setExit(from, withValue(exit, exit.value, targets));
    if (values) this.all.open(target).entries.set(from, values);
  }

  /** Moves the instructions from `position` on, and the exit, to a new block, which this one then jumps to. */
  splitBlock(block: number, position?: number): number {
    const { all } = this;
    const { merge, continuing, instructions } = all.peek(block);
    const moved = this.take(block, position ?? instructions.length);
    const tail = this.addBlock(UNREACHABLE, moved);
    all.moveExit(block, tail);
    this.setExit(block, jumpTo(tail));
    // A loop's marks stay with its head, and those of a choice go with the exit that chooses.
    if (continuing === undefined) this.mark(tail, merge);
    else if (continuing === block) this.mark(block, merge, tail);
    return tail;
  }

  /** Whether `splitEdge` would work. */
  canSplitEdge(from: number, to: number): boolean {
    return this.whyNotSplit(from, to) === undefined;
  }

  /** Puts a new, empty block on the edge `from` -> `to`. Other blocks may be added too, where the marks need them. */
  splitEdge(from: number, to: number): number {
    const problem = this.whyNotSplit(from, to);
    this.ensure(
      !problem,
      `the edge from block ${from} to block ${to} cannot be split, since ${problem}: ${DROP_MARKS}`,
    );
    const { merge, continuing, exit } = this.all.peek(from);
    const other = exit.kind === "branch" ? exit.targets.find((target) => target !== to) : undefined;
    const isChoice = merge !== undefined && continuing === undefined;
    if (isChoice || other === undefined || !this.isMarked(to)) return this.between(from, to);
    // A branch that only breaks or continues needs no mark. With a block on that edge it is an `if`, and does.
    const head = continuing === undefined ? from : this.splitBlock(from);
    this.mark(head, this.between(head, other));
    return this.between(head, to);
  }

  /** Whether a block jumps to one that nothing else leads to, and that no mark needs apart from it. */
  canMergeNext(block: number): boolean {
    const { merge, exit } = this.all.peek(block);
    const [position] = exit.targets;
    if (exit.kind !== "jump" || position === block) return false;
    if (this.all.countPredecessors(position) > 1 || this.isMarked(position)) return false;
    // A block has room for one construct's marks, and the head of a loop must jump or branch.
    const next = this.all.peek(position);
    const canHeadLoop = next.merge === undefined && (next.exit.kind === "jump" || next.exit.kind === "branch");
    return next.continuing === undefined && (merge === undefined || canHeadLoop);
  }

  /** Adds to a block all of the one that it jumps to, whose phis become `let`s, and removes that one. */
  mergeNext(block: number): void {
    const { all } = this;
    if (!this.canMergeNext(block))
      this.ensure(false, `block ${block} must jump to a block that nothing else leads to and no mark needs`);
    const first = all.open(block);
    const [position] = first.exit.targets;
    const { phis, instructions, merge } = all.open(position);
    for (const symbol of phis) first.instructions.push(define(symbol, this.incoming(position, symbol, block)));
    for (const instruction of instructions) first.instructions.push(instruction);
    all.moveExit(position, block);
    all.remove(position);
    if (first.merge === undefined) all.setMarks(block, merge, undefined);
  }

  /** Whether `removeBlock` would work. */
  canRemoveBlock(block: number): boolean {
    return this.whyNotRemove(block) === undefined;
  }

  /** Removes a block that nothing jumps to, or an empty one, whose predecessors then go where it did. */
  removeBlock(block: number): void {
    const problem = this.whyNotRemove(block);
    this.ensure(!problem, `block ${block} cannot be removed, since ${problem}`);
    for (const from of this.predecessors(block)) this.redirect(from, block, this.all.peek(block).exit.targets[0]);
    this.all.remove(block);
  }

  /** Adds instructions ahead of the one at `position`, or at the end. */
  insert(block: number, instructions: readonly Instruction[], position?: number): void {
    check(Array.isArray(instructions), "'insert' needs a list of instructions");
    const rest = position === undefined ? [] : this.take(block, position);
    const own = this.all.open(block).instructions;
    for (const instruction of instructions) own.push(instruction);
    for (const instruction of rest) own.push(instruction);
  }

  /** Removes the instructions from `start` up to `end`, or all of them, and gives them, to insert elsewhere. */
  take(block: number, start = 0, end?: number): Instruction[] {
    const { instructions } = this.all.open(block);
    const { length } = instructions;
    const last = end ?? length;
    const isRange = Number.isInteger(start) && Number.isInteger(last) && start >= 0 && start <= last && last <= length;
    this.ensure(isRange, `block ${block} has ${length} instructions, so it has none from ${start} to ${last}`);
    return instructions.splice(start, last - start);
  }

  /** Evaluates an expression at the end of a block, or ahead of `position`, and gives its value. */
  define(block: number, value: Expression, position?: number): Atom {
    checkExpression(value, "the value to define");
    const symbol = new Sym("let", "", value.type);
    this.insert(block, [define(symbol, value)], position);
    return make.use(symbol, value.span) as Atom;
  }

  /** Adds a phi, and gives its value. `valueFrom` says what each predecessor brings, and is given the phi too. */
  addPhi(block: number, type: Type, valueFrom: (predecessor: number, phi: Atom) => Expression): Atom {
    const symbol = new Sym("let", "", type);
    const phi = make.use(symbol) as Atom;
    this.all.open(block).phis.push(symbol);
    for (const from of this.predecessors(block)) this.setIncoming(block, symbol, from, valueFrom(from, phi));
    return phi;
  }

  /** What a phi of a block takes on the edge from another. */
  incoming(block: number, phi: Sym, from: number): Atom {
    const position = this.positionOfPhi(block, phi);
    const value = this.entry(block, from)[position];
    this.ensure(value, `phi '${phi.name}' has no value for the edge from block ${from}: use 'setIncoming'`);
    return value;
  }

  /** Says what a phi of a block takes on the edge from another. */
  setIncoming(block: number, phi: Sym, from: number, value: Expression): void {
    const position = this.positionOfPhi(block, phi);
    checkAtom(value, phi.type, `a value of phi '${phi.name}'`);
    const values = this.entry(block, from);
    this.all.open(block).entries.set(from, Object.assign(values, { [position]: value }));
  }

  /** Removes a phi. Its uses must be replaced, or its symbol defined in another way. */
  removePhi(block: number, phi: Sym): void {
    const position = this.positionOfPhi(block, phi);
    const { phis, entries } = this.all.open(block);
    phis.splice(position, 1);
    for (const values of entries.values()) values.splice(position, 1);
  }

  /** Turns a phi into a `let` of any expression, as early in its block as the operands allow. */
  replacePhi(block: number, phi: Sym, value: Expression): void {
    checkExpression(value, "what replaces a phi");
    this.removePhi(block, phi);
    const operands = new Set<unknown>();
    forEachOperand(value, (symbol) => operands.add(symbol));
    const position = this.all.peek(block).instructions.findLastIndex(({ op }) => operands.has(op)) + 1;
    this.insert(block, [define(phi, value)], position);
  }

  /**
   * Puts a constant or another name in place of each use of a value, except in the definition of that name. It looks at
   * the whole function, so give many replacements at once, as a map.
   */
  replaceUses(symbol: Sym, value: Expression): void;
  replaceUses(replacements: ReadonlyMap<Sym, Expression>): void;
  replaceUses(given: Sym | ReadonlyMap<Sym, Expression>, value?: Expression): void {
    check(given instanceof Sym || given instanceof Map, "'replaceUses' needs a symbol: that of a value is its 'op'");
    const replacements: ReadonlyMap<Sym, Expression> = given instanceof Sym ? new Map([[given, value]]) : given;
    const replacedBy = new Map<unknown, Sym[]>();
    for (const [symbol, atom] of replacements) {
      this.ensure(make.use(symbol).kind === "value", `'${symbol.name}' is a variable, whose uses cannot be replaced`);
      checkAtom(atom, symbol.type, `what replaces '${symbol.name}'`);
      if (!replacedBy.get(atom.op)?.push(symbol)) replacedBy.set(atom.op, [symbol]);
    }
    const within = (defined: unknown): ReadonlyMap<Sym, Expression> => {
      const kept = replacedBy.get(defined);
      return kept ? new Map([...replacements].filter(([symbol]) => !kept.includes(symbol))) : replacements;
    };
    for (const block of this.blocks) this.replaceIn(block, within);
  }

  /**
   * The function with the edits, or the same object if there were none. Blocks that cannot be reached are dropped, bar
   * an empty one for each mark that needs it, and the rest are numbered anew, each after those that dominate it.
   */
  finish(): GraphFunction {
    return this.all.finish();
  }

  private ensure(condition: unknown, message: string): asserts condition {
    if (!condition) check(false, `in '${this.fn.name}', ${message}`);
  }

  private edge(from: number, to: number): Pick<BasicBlock, "merge" | "exit"> {
    const source = this.all.peek(from);
    this.ensure(source.exit.targets.includes(to), `block ${from} does not lead to block ${to}`);
    return source;
  }

  private entry(block: number, from: number): (Atom | undefined)[] {
    const values = this.all.inspect(block).entries.get(from);
    this.ensure(values, `block ${from} does not lead to block ${block}`);
    return values;
  }

  private positionOfPhi(block: number, phi: Sym): number {
    check(phi instanceof Sym, "a phi is named by its 'symbol'");
    const position = this.all.inspect(block).phis.indexOf(phi);
    this.ensure(position >= 0, `block ${block} has no phi '${phi.name}'`);
    return position;
  }

  /** What the phis of `target` take on the way from `from` through `middle`, if there is such a way. */
  private valuesThrough(from: number, middle: number, target: number): (Atom | undefined)[] | undefined {
    if (middle === target) return undefined;
    const { phis, entries } = this.all.inspect(middle);
    return this.all
      .inspect(target)
      .entries.get(middle)
      ?.map((value) => (phis.includes(value?.op as Sym) ? entries.get(from)?.[phis.indexOf(value?.op as Sym)] : value));
  }

  private canBring(from: number, target: number, values: readonly (Atom | undefined)[] | undefined): boolean {
    const own = this.all.inspect(target).entries.get(from);
    return !own || !values || values.every((value, i) => isSameOperand(value, own[i]));
  }

  private between(from: number, to: number): number {
    const { all } = this;
    const middle = this.addBlock(jumpTo(to));
    all.open(to).entries.set(middle, this.entry(to, from));
    const { exit } = all.peek(from);
    const targets = exit.targets.map((target) => (target === to ? middle : target));
    all.setExit(from, withValue(exit, exit.value, targets));
    return middle;
  }

  private whyNotSplit(from: number, to: number): string | undefined {
    const { all } = this;
    const { merge, exit } = this.edge(from, to);
    if (exit.kind === "switch") {
      const fallsThrough = merge !== undefined && !this.isMarked(to) && all.countPredecessors(to) > 1;
      return fallsThrough ? "another case falls through to that one" : undefined;
    }
    if (exit.kind !== "branch" || exit.targets[0] === exit.targets[1]) return undefined;
    if (exit.targets.some((target) => this.isWayBack(from, target))) return "a loop's continuing part ends there";
    const endsIf = (header: number): boolean =>
      header !== from && all.peek(header).continuing === undefined && all.peek(header).exit.kind === "branch";
    const leavesIf = merge !== to && [...(all.headersOf(to) ?? [])].some(endsIf);
    return leavesIf ? "it leaves an 'if' early" : undefined;
  }

  /** Whether an edge closes a marked loop: its source can be reached from the continuing part, within the loop. */
  private isWayBack(from: number, header: number): boolean {
    const { merge, continuing } = this.all.peek(header);
    if (continuing === undefined || !this.has(continuing)) return false;
    const reached = new Set([continuing]);
    for (const block of reached) {
      for (const next of this.all.peek(block).exit.targets) if (next !== header && next !== merge) reached.add(next);
    }
    return reached.has(from);
  }

  private whyNotRemove(block: number): string | undefined {
    const { all } = this;
    const { instructions, merge, exit } = all.peek(block);
    if (block === 0) return "it is the entry";
    if (all.countPredecessors(block) === 0) return undefined;
    const [target] = exit.targets;
    const isEmpty = all.inspect(block).phis.length + instructions.length === 0 && exit.kind === "jump";
    if (!isEmpty || target === block) return "it is jumped to, and does more than jump on";
    if (merge !== undefined || this.isMarked(block)) return `a construct needs it: ${DROP_MARKS}`;
    for (const from of all.predecessors(block)) {
      const source = all.peek(from);
      const isCase = source.exit.kind === "switch" && source.merge !== undefined && source.merge !== target;
      if (isCase && (this.isMarked(target) || all.countPredecessors(target) > 1)) return "a switch needs it as a case";
      if (!this.canBring(from, target, this.valuesThrough(from, block, target)))
        return `it alone tells apart two values of a phi of block ${target}`;
    }
    return undefined;
  }

  private replaceIn(block: number, within: (defined: unknown) => ReadonlyMap<Sym, Expression>): void {
    const { phis, instructions, exit } = this.block(block);
    for (const { symbol, incoming } of phis) {
      for (const { from, value } of incoming) {
        const atom = substitute(value, within(symbol));
        if (atom !== value) this.setIncoming(block, symbol, from, atom);
      }
    }
    for (const [i, instruction] of instructions.entries()) {
      const changed = substitute(instruction, within(instruction.op));
      if (changed !== instruction) this.all.open(block).instructions[i] = changed;
    }
    const value = exit.value && substitute(exit.value, within(undefined));
    if (value !== exit.value) this.all.open(block).exit = withValue(exit, value);
  }
}

/**
 * Edits each function of a Graph, and gives the same Graph if nothing changed. Throws `BuildError` if the result is not
 * valid, as when a value is now used where its definition does not dominate.
 */
export function editGraph(graph: Graph, change: (editor: GraphEditor, fn: GraphFunction) => void): Graph {
  check(graph?.language === "graph", "editGraph needs a Graph: give the pass 'from: graphLanguage'");
  const edited = mapFunctions(graph, (fn) => {
    const editor = new GraphEditor(fn);
    change(editor, fn);
    return editor.finish();
  });
  if (edited !== graph) reporting(() => verifyGraph(edited));
  return edited;
}
