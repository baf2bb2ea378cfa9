/** Input past one of these is refused. They keep recursion within the stack, and instructions within SPIR-V's size. */
export const LIMITS = {
  sourceLength: 64 * 1024 * 1024,
  /** Braces and `else if` clauses around a statement. */
  statementDepth: 255,
  /** Operators, calls, accesses and parentheses around an operand. */
  expressionDepth: 512,
  typeDepth: 255,
  typeBytes: 2 ** 32 - 1,
  members: 16_383,
  parameters: 255,
  selectors: 16_383,
  constructorElements: 32_767,
  /** Parts that a pass may expand one value into, or copies that it may make of functions. */
  expansion: 65_536,
} as const;
