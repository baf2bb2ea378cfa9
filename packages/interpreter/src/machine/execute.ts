import type { Code, INSTRUCTION_LENGTH } from "./code.ts";
import { type Lane, QUIET_NAN } from "./lane.ts";
import type { Machine } from "./machine.ts";

type Codes = typeof Code;

/** Whether these are the bits of an infinity, a NaN or a subnormal number. */
function isUnusual(bits: number): boolean {
  const magnitude = bits & 0x7fffffff;
  return magnitude < 0x00800000 ? magnitude !== 0 : magnitude >= 0x7f800000;
}

function watchFloats(machine: Machine, lane: Lane, a: number, b: number, result: number): void {
  if (result !== a && Number.isNaN(lane.floats[result])) lane.ints[result] = QUIET_NAN;
  if (lane.unset[a] | lane.unset[b]) return;
  const worst = [result, a, b].find((at) => !Number.isFinite(lane.floats[at]));
  machine.watch(lane.floats[worst ?? (isUnusual(lane.ints[a]) ? a : isUnusual(lane.ints[b]) ? b : result)], "f32");
}

function copy({ ints, unset }: Lane, to: number, from: number, count: number): void {
  for (let i = 0; i < count; i++) {
    ints[to + i] = ints[from + i];
    unset[to + i] = unset[from + i];
  }
}

function outOfBounds(machine: Machine, index: number, length: number, clamps: boolean): number {
  const message = `index ${index} is out of bounds for a length of ${length}`;
  if (!clamps) machine.trap(message);
  machine.report("out-of-bounds", message);
  return length - 1;
}

function pause(machine: Machine, lane: Lane, state: Lane["state"], pc: number, executed: number): undefined {
  lane.state = state;
  lane.pc = pc;
  machine.executed = executed;
}

/**
 * Runs an invocation until it ends or has to wait. The cases are number literals because only those make the switch
 * a jump table.
 */
export function execute(machine: Machine, lane: Lane): undefined {
  const { code, labels, steps, tables, lockstep } = machine.assembly;
  const { regions, fuel } = machine;
  const { ints, floats, unset, returns } = lane;
  let { pc } = lane;
  let { executed } = machine;
  for (;;) {
    const op = code[pc];
    const d = code[pc + 1];
    const a = code[pc + 2];
    const b = code[pc + 3];
    pc += 5 satisfies typeof INSTRUCTION_LENGTH;
    executed++;
    switch (op) {
      case 0 satisfies Codes["FloatAdd"]:
        floats[d] = floats[a] + floats[b];
        break;
      case 1 satisfies Codes["FloatSubtract"]:
        floats[d] = floats[a] - floats[b];
        break;
      case 2 satisfies Codes["FloatMultiply"]:
        floats[d] = floats[a] * floats[b];
        break;
      case 3 satisfies Codes["FloatDivide"]:
        floats[d] = floats[a] / floats[b];
        break;
      case 4 satisfies Codes["FloatEqual"]:
        ints[d] = floats[a] === floats[b] ? 1 : 0;
        break;
      case 5 satisfies Codes["FloatLess"]:
        ints[d] = floats[a] < floats[b] ? 1 : 0;
        break;
      case 6 satisfies Codes["FloatLessOrEqual"]:
        ints[d] = floats[a] <= floats[b] ? 1 : 0;
        break;
      case 7 satisfies Codes["Add"]:
        ints[d] = ints[a] + ints[b];
        break;
      case 8 satisfies Codes["Subtract"]:
        ints[d] = ints[a] - ints[b];
        break;
      case 9 satisfies Codes["Multiply"]:
        ints[d] = Math.imul(ints[a], ints[b]);
        break;
      case 10 satisfies Codes["And"]:
        ints[d] = ints[a] & ints[b];
        break;
      case 11 satisfies Codes["Or"]:
        ints[d] = ints[a] | ints[b];
        break;
      case 12 satisfies Codes["Xor"]:
        ints[d] = ints[a] ^ ints[b];
        break;
      case 13 satisfies Codes["Equal"]:
        ints[d] = ints[a] === ints[b] ? 1 : 0;
        break;
      case 14 satisfies Codes["NotEqual"]:
        ints[d] = ints[a] !== ints[b] ? 1 : 0;
        break;
      case 15 satisfies Codes["SignedLess"]:
        ints[d] = ints[a] < ints[b] ? 1 : 0;
        break;
      case 16 satisfies Codes["SignedLessOrEqual"]:
        ints[d] = ints[a] <= ints[b] ? 1 : 0;
        break;
      case 17 satisfies Codes["UnsignedLess"]:
        ints[d] = ints[a] >>> 0 < ints[b] >>> 0 ? 1 : 0;
        break;
      case 18 satisfies Codes["UnsignedLessOrEqual"]:
        ints[d] = ints[a] >>> 0 <= ints[b] >>> 0 ? 1 : 0;
        break;
      case 19 satisfies Codes["Scale"]:
        ints[d] = ints[a] + Math.imul(ints[b], code[pc - 1]);
        break;
      case 20 satisfies Codes["Move"]:
        ints[d] = ints[a];
        unset[d] = unset[a];
        continue;
      case 21 satisfies Codes["Select"]: {
        const condition = code[pc - 1];
        const chosen = ints[condition] ? a : b;
        ints[d] = ints[chosen];
        unset[d] = unset[chosen] | unset[condition];
        continue;
      }
      case 22 satisfies Codes["CopyFrom"]:
        copy(lane, d, ints[a] + b, code[pc - 1]);
        executed += code[pc - 1] - 1;
        continue;
      case 23 satisfies Codes["CopyTo"]:
        copy(lane, ints[a] + d, b, code[pc - 1]);
        executed += code[pc - 1] - 1;
        continue;
      case 24 satisfies Codes["Clear"]:
        for (let i = d + code[pc - 1]; i-- > d; ) {
          ints[i] = 0;
          unset[i] = b;
        }
        executed += code[pc - 1] - 1;
        continue;
      case 25 satisfies Codes["Bound"]:
        if (unset[a]) machine.at(pc, executed).trapUnset("is used as an index");
        if (ints[a] >>> 0 < ints[b] >>> 0) ints[d] = ints[a];
        else {
          machine.at(pc, executed);
          ints[d] = outOfBounds(machine, ints[a], ints[b], code[pc - 1] === 1);
        }
        continue;
      case 26 satisfies Codes["Load"]:
        machine.at(pc, executed);
        regions[ints[a]].load(machine, lane, d, ints[b] + code[pc - 1], 4);
        continue;
      case 27 satisfies Codes["Store"]:
        machine.at(pc, executed);
        regions[ints[a]].store(machine, lane, d, ints[b] + code[pc - 1], 4);
        continue;
      case 28 satisfies Codes["Jump"]:
        pc = labels[d];
        continue;
      case 29 satisfies Codes["Branch"]:
        if (unset[a]) machine.at(pc, executed).trapUnset("decides a branch");
        pc = labels[ints[a] ? d : b];
        continue;
      case 30 satisfies Codes["Switch"]:
        if (unset[a]) machine.at(pc, executed).trapUnset("decides a branch");
        pc = labels[tables[b].get(ints[a]) ?? d];
        continue;
      case 31 satisfies Codes["Repeat"]:
        if (executed > fuel) machine.at(pc, executed).runOutOfFuel();
        if (lockstep) return pause(machine, lane, "waiting", pc, executed);
        pc = labels[d];
        continue;
      case 32 satisfies Codes["Call"]:
        if (executed > fuel) machine.at(pc, executed).runOutOfFuel();
        returns.push(pc);
        pc = labels[d];
        continue;
      case 33 satisfies Codes["Return"]:
        if (returns.length === 0) return pause(machine, lane, "done", pc, executed);
        pc = returns.pop() as number;
        continue;
      case 34 satisfies Codes["Step"]:
        machine.at(pc, executed);
        steps[d](lane, machine);
        executed += a;
        continue;
      case 35 satisfies Codes["Meet"]:
        return pause(machine, lane, "waiting", pc, executed);
      case 36 satisfies Codes["Discard"]:
        lane.helper = true;
        // A helper is of use only to its quad.
        if (lockstep && a === 0) continue;
        return pause(machine, lane, "done", pc, executed);
    }
    unset[d] = unset[a] | unset[b];
    if (op > (6 satisfies Codes["FloatLessOrEqual"])) continue;
    const result = op > (3 satisfies Codes["FloatDivide"]) ? a : d;
    // This is `isUnusual` three times over, which the engine will not inline into so long a function.
    const x = ints[a] & 0x7fffffff;
    const y = ints[b] & 0x7fffffff;
    const z = ints[result] & 0x7fffffff;
    const least = Math.min((x - 1) & 0x7fffffff, (y - 1) & 0x7fffffff, (z - 1) & 0x7fffffff);
    if (least < 0x007fffff || Math.max(x, y, z) >= 0x7f800000)
      watchFloats(machine.at(pc, executed), lane, a, b, result);
  }
}
