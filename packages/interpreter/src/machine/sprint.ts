import type { Code, INSTRUCTION_LENGTH } from "./code.ts";
import type { Lane } from "./lane.ts";
import type { Machine } from "./machine.ts";

type Codes = typeof Code;

/**
 * Runs instructions until one needs `execute`: to wait, to call, to report or to trap. It then leaves `lane.pc` just
 * past that one.
 *
 * This is the hot loop, and two things keep it fast. It calls no function, so the engine checks each
 * array once. Its cases are number literals, which alone make a switch a jump table.
 */
export function sprint(machine: Machine, lane: Lane): void {
  const { code, labels, lockstep, tracksUnset } = machine.assembly;
  const { regions } = machine;
  const { ints, floats, unset } = lane;
  let { pc } = lane;
  // Counting from zero keeps the count a small integer.
  let executed = 0;
  const fuel = Math.min(machine.fuel - machine.executed, 2 ** 24) | 0;
  running: for (;;) {
    const op = code[pc];
    const d = code[(pc + 1) | 0];
    const a = code[(pc + 2) | 0];
    const b = code[(pc + 3) | 0];
    pc = (pc + (5 satisfies typeof INSTRUCTION_LENGTH)) | 0;
    executed = (executed + 1) | 0;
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
      case 19 satisfies Codes["Move"]:
        ints[d] = ints[a];
        if (tracksUnset) unset[d] = unset[a];
        continue;
      case 20 satisfies Codes["Select"]: {
        const condition = code[pc - 1];
        const chosen = ints[condition] ? a : b;
        ints[d] = ints[chosen];
        if (tracksUnset) unset[d] = unset[chosen] | unset[condition];
        continue;
      }
      case 21 satisfies Codes["CopyFrom"]:
      case 22 satisfies Codes["CopyTo"]: {
        const isFrom = op === (21 satisfies Codes["CopyFrom"]);
        const to = isFrom ? d : d + ints[a];
        const from = isFrom ? b + ints[a] : b;
        const count = code[pc - 1];
        for (let i = 0; i < count; i++) ints[to + i] = ints[from + i];
        if (tracksUnset) for (let i = 0; i < count; i++) unset[to + i] = unset[from + i];
        executed = (executed + (count >> 2)) | 0;
        continue;
      }
      case 24 satisfies Codes["GuardedIndex"]:
      case 25 satisfies Codes["Index"]:
        if (ints[a] >>> 0 >= ints[b] >>> 0 || (tracksUnset && unset[a])) break running;
        ints[d] = Math.imul(ints[a], code[pc - 1]);
        continue;
      case 26 satisfies Codes["Load"]: {
        const { plain } = regions[ints[a]];
        if (plain === undefined) break running;
        ints[d] = plain.getInt32(ints[b] + code[pc - 1], true);
        if (tracksUnset) unset[d] = 0;
        continue;
      }
      case 27 satisfies Codes["Store"]: {
        const { plain, writable } = regions[ints[a]];
        if (plain === undefined || !writable || lane.helper || (tracksUnset && unset[d])) break running;
        plain.setInt32(ints[b] + code[pc - 1], ints[d], true);
        continue;
      }
      case 28 satisfies Codes["Jump"]:
        pc = labels[d];
        continue;
      case 29 satisfies Codes["Branch"]:
        if (tracksUnset && unset[a]) break running;
        pc = labels[ints[a] ? d : b];
        continue;
      case 31 satisfies Codes["Repeat"]:
        if (lockstep || executed > fuel) break running;
        pc = labels[d];
        continue;
      default:
        break running;
    }
    if (tracksUnset) unset[d] = unset[a] | unset[b];
    if (op > (6 satisfies Codes["FloatLessOrEqual"])) continue;
    // Stop at an infinity, a NaN or a subnormal number. Subtracting 1 turns a zero into the greatest magnitude.
    const x = ints[a] & 0x7fffffff;
    const y = ints[b] & 0x7fffffff;
    const z = op > (3 satisfies Codes["FloatDivide"]) ? 0 : ints[d] & 0x7fffffff;
    if (x >= 0x7f800000 || y >= 0x7f800000 || z >= 0x7f800000) break;
    if (((x - 1) & 0x7fffffff) < 0x7fffff || ((y - 1) & 0x7fffffff) < 0x7fffff || ((z - 1) & 0x7fffffff) < 0x7fffff)
      break;
  }
  lane.pc = pc;
  machine.executed += executed;
}
