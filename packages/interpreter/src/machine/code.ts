/**
 * The machine that every language is compiled for. Each invocation has a file of 32-bit registers, and a value is a
 * run of them, one for each scalar. Shaders cannot recurse, so every value and every function or private variable has
 * registers of its own, and suspending an invocation takes only its `pc` and its return addresses.
 *
 * An instruction is five numbers: its code, then `d`, `a`, `b` and `c`. Unless said otherwise, it sets register `d`
 * from registers `a` and `b`.
 */
export const Code = {
  FloatAdd: 0,
  FloatSubtract: 1,
  FloatMultiply: 2,
  FloatDivide: 3,
  FloatEqual: 4,
  FloatLess: 5,
  FloatLessOrEqual: 6,
  Add: 7,
  Subtract: 8,
  Multiply: 9,
  And: 10,
  Or: 11,
  Xor: 12,
  Equal: 13,
  NotEqual: 14,
  SignedLess: 15,
  SignedLessOrEqual: 16,
  UnsignedLess: 17,
  UnsignedLessOrEqual: 18,
  Move: 19,
  /** `a` if `c` is true, and otherwise `b`. */
  Select: 20,
  /** Copies `c` registers from number `b` on, to number `d` on. The value of `a` is added to `b`. */
  CopyFrom: 21,
  /** The same, but the value of `a` is added to `d`. */
  CopyTo: 22,
  /** Zeroes `c` registers, and marks them unspecified if the number `b` is 1. */
  Clear: 23,
  /** The index `a` times the number `c`. An index that is not below `b` is clamped, and reported. */
  GuardedIndex: 24,
  /** The same, but it traps. */
  Index: 25,
  /** Moves a word between `d` and the region `a`, at the value of `b` plus the number `c`. */
  Load: 26,
  Store: 27,
  /** `d` is a label. */
  Jump: 28,
  /** Goes to label `d` if `a` is true, and otherwise to label `b`. */
  Branch: 29,
  /** Looks `a` up in table `b`, and goes to label `d` if it is not there. */
  Switch: 30,
  /** A jump back to the head of a loop, where fuel is checked and a subgroup gathers. */
  Repeat: 31,
  Call: 32,
  Return: 33,
  /** Calls step `d`, and charges the number `a` as extra fuel. */
  Step: 34,
  /** Waits for other invocations at meeting `d`. */
  Meet: 35,
  /** Makes the invocation a helper, and ends it if the number `a` is 1. */
  Discard: 36,
} as const;

export type Code = (typeof Code)[keyof typeof Code];

export const INSTRUCTION_LENGTH = 5;

/** The register that always holds zero. */
export const ZERO = 0;
