import { Code, INSTRUCTION_LENGTH } from "./code.ts";
import { type Lane, QUIET_NAN } from "./lane.ts";
import type { Machine } from "./machine.ts";
import { sprint } from "./sprint.ts";

/** Reports the first of these registers that is not finite, or else the first that is subnormal. */
function watchFloats(machine: Machine, { floats }: Lane, registers: readonly number[]): void {
  const worst =
    registers.find((at) => !Number.isFinite(floats[at])) ??
    registers.find((at) => floats[at] !== 0 && Math.abs(floats[at]) < 2 ** -126);
  machine.watch(floats[worst as number], "f32");
}

function outOfBounds(machine: Machine, index: number, length: number, clamps: boolean): number {
  const message = `index ${index} is out of bounds for a length of ${length}`;
  if (!clamps) machine.trap(message);
  machine.report("out-of-bounds", message);
  return length - 1;
}

/** Finishes the instruction that `sprint` stopped at, unless it is one that makes the invocation wait or end. */
function finishInstruction(machine: Machine, lane: Lane, op: number, d: number, a: number, b: number, c: number): void {
  const { labels, steps, tables } = machine.assembly;
  const { ints, unset } = lane;
  switch (op) {
    case Code.Step:
      steps[d](lane, machine);
      machine.executed += a;
      break;
    case Code.Call:
      machine.checkFuel();
      lane.returns.push(lane.pc);
      lane.pc = labels[d];
      break;
    case Code.Load:
      machine.regions[ints[a]].load(machine, lane, d, ints[b] + c, 4);
      break;
    case Code.Store:
      machine.regions[ints[a]].store(machine, lane, d, ints[b] + c, 4);
      break;
    case Code.Clear:
      for (let i = d; i < d + c; i++) {
        ints[i] = 0;
        unset[i] = b;
      }
      machine.executed += c >> 2;
      break;
    case Code.Branch:
    case Code.Switch:
      // A branch comes here only to trap.
      if (unset[a]) machine.trapUnset("decides a branch");
      lane.pc = labels[tables[b].get(ints[a]) ?? d];
      break;
    case Code.GuardedIndex:
    case Code.Index:
      if (unset[a]) machine.trapUnset("is used as an index");
      ints[d] = outOfBounds(machine, ints[a], ints[b], op === Code.GuardedIndex) * c;
      break;
    default: {
      const isComparison = op > Code.FloatDivide;
      if (!isComparison && Number.isNaN(lane.floats[d])) ints[d] = QUIET_NAN;
      if (!unset[d]) watchFloats(machine, lane, isComparison ? [a, b] : [d, a, b]);
    }
  }
}

/** Runs an invocation until it ends, has to wait, or lets another go first. */
export function execute(machine: Machine, lane: Lane): Lane["state"] {
  machine.turns++;
  const { code, labels, lockstep } = machine.assembly;
  for (;;) {
    sprint(machine, lane);
    machine.pc = lane.pc;
    const at = lane.pc - INSTRUCTION_LENGTH;
    const op = code[at];
    if (op === Code.Meet) return "waiting";
    if (op === Code.Return) {
      if (lane.returns.length === 0) return "done";
      lane.pc = lane.returns.pop() as number;
    } else if (op === Code.Repeat) {
      machine.checkFuel();
      if (lockstep) return "waiting";
      lane.pc = labels[code[at + 1]];
    } else if (op === Code.Discard) {
      lane.helper = true;
      // A helper is of use only to its quad.
      if (!lockstep || code[at + 2] === 1) return "done";
    } else {
      finishInstruction(machine, lane, op, code[at + 1], code[at + 2], code[at + 3], code[at + 4]);
      if (!machine.mustYield) continue;
      machine.mustYield = false;
      return "running";
    }
  }
}
