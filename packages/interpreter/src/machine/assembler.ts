import { f32ToBits } from "@nanoshade/ir";
import { type Layout, SCALAR_LAYOUTS, type ScalarName } from "../layout.ts";
import { requireWithin } from "../limits.ts";
import { Code, INSTRUCTION_LENGTH, ZERO } from "./code.ts";
import { execute } from "./execute.ts";
import type { Flow } from "./flow.ts";
import { Lane } from "./lane.ts";
import { type Assembly, Halt, Machine, type Meeting, type Step } from "./machine.ts";

/** A value in the registers from `at` on. Nothing writes to them while the value can still be used. */
export interface Operand {
  readonly at: number;
  readonly layout: Layout;
}

/** Builds the code of one entry point. */
export class Assembler implements Assembly {
  code = new Int32Array(256 * INSTRUCTION_LENGTH);
  readonly origins: number[] = [];
  readonly labels: number[] = [];
  readonly steps: Step[] = [];
  /** Steps whose results hold for a whole run. Each set of registers takes them once. */
  readonly preludes: Step[] = [];
  readonly meetings: Meeting[] = [];
  readonly tables: ReadonlyMap<number, number>[] = [];
  /** These three are for tracking open results. The maps go from the numbers of instructions. */
  readonly flows = new Map<number, Flow>();
  readonly indexedVariables = new Map<number, Operand>();
  readonly passedVariables: Operand[] = [];
  lockstep = false;
  tracksUnset = false;
  /** What the next instructions stand for. */
  origin = 0;
  registers = ZERO + 1;
  /** What every invocation's registers start as. Those past its end start as zero. */
  initial = new Lane(128);
  /** Runs what `now` is given, and keeps what that reported. */
  readonly setup: Machine = new Machine(this, Infinity, 1);
  setupFailure: Halt | undefined;
  private readonly constants = new Map<number, number>([[0, ZERO]]);

  /** The first of `count` new registers. */
  allocate(count: number): number {
    const at = this.registers;
    this.registers += count;
    requireWithin("registers", this.registers, "the number of scalars in an invocation's values and variables");
    return at;
  }

  fresh(layout: Layout): Operand {
    return { at: this.allocate(layout.scalars), layout };
  }

  /** Gives a register its starting bits. */
  preset(at: number, bits: number): void {
    this.reserve(at + 1).ints[at] = bits;
  }

  /** A register that always holds these bits. */
  constant(bits: number): number {
    let at = this.constants.get(bits | 0);
    if (at === undefined) {
      at = this.allocate(1);
      this.preset(at, bits);
      this.constants.set(bits | 0, at);
    }
    return at;
  }

  isConstant(at: number): boolean {
    return this.constants.get(this.initial.ints[at]) === at;
  }

  number(value: number, scalar: ScalarName): Operand {
    return { at: this.constant(registerBits(value, scalar)), layout: SCALAR_LAYOUTS[scalar] };
  }

  /** The value of a register that was preset, or that `now` has set. */
  known(at: number, scalar: ScalarName): number {
    return this.reserve(at + 1).read(at, scalar);
  }

  emit(code: Code, d = 0, a = 0, b = 0, c = 0): void {
    const { end } = this;
    if (end === this.code.length) {
      const larger = new Int32Array(end * 4);
      larger.set(this.code);
      this.code = larger;
    }
    this.code[end] = code;
    this.code[end + 1] = d;
    this.code[end + 2] = a;
    this.code[end + 3] = b;
    this.code[end + 4] = c;
    this.origins.push(this.origin);
  }

  /** Emits an instruction that sets a new register. */
  compute(code: Code, a: number, b: number, c = 0): number {
    const d = this.allocate(1);
    this.emit(code, d, a, b, c);
    return d;
  }

  move(to: number, from: number, count: number): void {
    if (count === 1) this.emit(Code.Move, to, from);
    else if (count > 1) this.emit(Code.CopyFrom, to, ZERO, from, count);
  }

  /**
   * Has the last instruction set `to`, if it is the one that sets `from`, which nothing else may need. A float
   * operation must leave its operands to be watched.
   */
  redirect(from: number, to: number): boolean {
    const last = this.end - INSTRUCTION_LENGTH;
    const [code, d, a, b] = [0, 1, 2, 3].map((field) => this.code[last + field]);
    if (d !== from || code > Code.Select || (code < Code.Add && (a === to || b === to))) return false;
    this.code[last + 1] = to;
    return true;
  }

  /** Copies registers to new ones. */
  snapshot(from: number, count: number): number {
    const to = this.allocate(count);
    this.move(to, from, count);
    return to;
  }

  clear(at: number, count: number, state: "zero" | "unspecified"): void {
    if (count === 0) return;
    this.tracksUnset ||= state === "unspecified";
    this.emit(Code.Clear, at, 0, state === "zero" ? 0 : 1, count);
  }

  /** `scalars` is how many it works on, for the count of instructions. */
  step(step: Step, scalars = 1, flow?: Flow): void {
    if (flow) this.flows.set(this.origins.length, flow);
    this.emit(Code.Step, this.steps.push(step) - 1, scalars - 1);
  }

  trap(message: string): void {
    this.step((_, machine) => machine.trap(message));
  }

  meet(meeting: Meeting, flow?: Flow): void {
    if (flow) this.flows.set(this.origins.length, flow);
    this.lockstep ||= meeting.scope === "subgroup";
    this.emit(Code.Meet, this.meetings.push(meeting) - 1);
  }

  label(): number {
    return this.labels.push(-1) - 1;
  }

  mark(label: number): void {
    this.labels[label] = this.end;
  }

  /** Goes to a label. One that is already marked closes a loop. */
  jump(label: number): void {
    this.emit(this.labels[label] < 0 ? Code.Jump : Code.Repeat, label);
  }

  /** The labels of `branch` and `switch` must lie ahead. */
  branch(condition: number, ifTrue: number, ifFalse: number): void {
    this.emit(Code.Branch, ifTrue, condition, ifFalse);
  }

  /** `cases` goes from selectors, as signed numbers, to labels. */
  switch(selector: number, cases: ReadonlyMap<number, number>, otherwise: number): void {
    this.emit(Code.Switch, otherwise, selector, this.tables.push(cases) - 1);
  }

  /** Runs what `build` emits at once, so that its results are constants. This is how overrides are worked out. */
  now<Result>(build: () => Result): Result {
    const start = this.end;
    const result = build();
    this.emit(Code.Return);
    const lane = this.reserve(this.registers);
    lane.pc = start;
    try {
      execute(this.setup, lane);
    } catch (error) {
      if (!(error instanceof Halt)) throw error;
      this.setupFailure ??= error;
    }
    while (this.end > start) {
      this.origins.pop();
      this.flows.delete(this.origins.length);
      this.indexedVariables.delete(this.origins.length);
    }
    return result;
  }

  /** As `now`, for `count` registers. If what `build` emits is undefined, they are left unspecified, and nothing fails. */
  nowOrUnspecified(count: number, build: () => number): number {
    const earlier = this.setupFailure;
    this.setupFailure = undefined;
    const at = this.now(build);
    const hasFailed = this.setupFailure !== undefined;
    this.setupFailure = earlier;
    if (hasFailed) this.now(() => this.clear(at, count, "unspecified"));
    return at;
  }

  private get end(): number {
    return this.origins.length * INSTRUCTION_LENGTH;
  }

  private reserve(registers: number): Lane {
    const { initial } = this;
    if (registers <= initial.ints.length) return initial;
    this.initial = new Lane(registers * 2);
    this.initial.ints.set(initial.ints);
    this.initial.unset.set(initial.unset);
    return this.initial;
  }
}

/** What a register holds for a number of this type. */
export const registerBits = (value: number, scalar: ScalarName): number =>
  scalar === "f32" || scalar === "f16" ? f32ToBits(value) : value;
