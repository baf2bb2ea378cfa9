/** A small register machine with gotos. Each run has its own registers, starts with its number in r0, and shares memory. */
export const REGISTERS = 8;

export const ARITHMETIC = { add: "+", sub: "-", mul: "*", div: "/", and: "&" } as const;

/** Operands are register numbers, and targets are positions in the program. */
export type Instruction =
  | { readonly op: "set"; readonly to: number; readonly value: number }
  | { readonly op: keyof typeof ARITHMETIC; readonly to: number; readonly a: number; readonly b: number }
  | { readonly op: "load"; readonly to: number; readonly address: number }
  | { readonly op: "store"; readonly from: number; readonly address: number }
  | { readonly op: "jump"; readonly target: number }
  | { readonly op: "jump-if-less"; readonly a: number; readonly b: number; readonly target: number }
  /** Goes on to the next instruction if the index is past the end of the table. */
  | { readonly op: "jump-table"; readonly index: number; readonly targets: readonly number[] }
  | { readonly op: "halt" };

/** Runs the bytecode directly. Returns whether it halted within `fuel` instructions. Addresses wrap round. */
export function execute(program: readonly Instruction[], id: number, memory: Uint32Array, fuel = Infinity): boolean {
  const r = new Uint32Array(REGISTERS);
  r[0] = id;
  for (let next = 0, steps = 0; next < program.length; steps++) {
    if (steps >= fuel) return false;
    const it = program[next++];
    if (it.op === "halt") break;
    if (it.op === "set") r[it.to] = it.value;
    else if (it.op === "add") r[it.to] = r[it.a] + r[it.b];
    else if (it.op === "sub") r[it.to] = r[it.a] - r[it.b];
    else if (it.op === "mul") r[it.to] = Math.imul(r[it.a], r[it.b]);
    else if (it.op === "div") r[it.to] = r[it.a] / (r[it.b] || 1);
    else if (it.op === "and") r[it.to] = r[it.a] & r[it.b];
    else if (it.op === "load") r[it.to] = memory[r[it.address] % memory.length];
    else if (it.op === "store") memory[r[it.address] % memory.length] = r[it.from];
    else if (it.op === "jump") next = it.target;
    else if (it.op === "jump-if-less") next = r[it.a] < r[it.b] ? it.target : next;
    else if (it.op === "jump-table") next = it.targets[r[it.index]] ?? next;
  }
  return true;
}

/**
 * Replaces word r0 of memory by the number of Collatz steps that take it to 1. The jump table enters the loop at two
 * places, so no nest of ifs and loops has this shape.
 */
// biome-ignore format: a listing reads best with an instruction to a line
export const COLLATZ: readonly Instruction[] = [
  /*  0 */ { op: "load", to: 1, address: 0 },
  /*  1 */ { op: "set", to: 4, value: 1 },
  /*  2 */ { op: "set", to: 5, value: 2 },
  /*  3 */ { op: "set", to: 6, value: 3 },
  /*  4 */ { op: "jump-if-less", a: 1, b: 5, target: 15 },
  /*  5 */ { op: "and", to: 3, a: 1, b: 4 },
  /*  6 */ { op: "jump-table", index: 3, targets: [10, 7] },
  /*  7 */ { op: "mul", to: 1, a: 1, b: 6 },
  /*  8 */ { op: "add", to: 1, a: 1, b: 4 },
  /*  9 */ { op: "add", to: 2, a: 2, b: 4 },
  /* 10 */ { op: "div", to: 1, a: 1, b: 5 },
  /* 11 */ { op: "add", to: 2, a: 2, b: 4 },
  /* 12 */ { op: "jump-if-less", a: 1, b: 5, target: 15 },
  /* 13 */ { op: "and", to: 3, a: 1, b: 4 },
  /* 14 */ { op: "jump-table", index: 3, targets: [10, 7] },
  /* 15 */ { op: "store", from: 2, address: 0 },
  /* 16 */ { op: "halt" },
];
