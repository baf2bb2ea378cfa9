import { Op } from "./generated/enums.ts";
import { type Entry, grammar, type Operand, type Table } from "./grammar.ts";
import { floatType, integerType, type NumberType, UINT32 } from "./numbers.ts";
import { decodeString } from "./strings.ts";

/**
 * Says which operand comes next, in binary and in text alike. That depends on the operands so far (an enumerant
 * brings its parameters) and on earlier instructions (a type sets the width of a literal).
 */
export class OperandSequence {
  /** The next operand is last. */
  private readonly pending: Operand[] = [];
  private readonly numberTypes = new Map<number, NumberType | undefined>();
  /** Values that a switch could select on, other than those of the default type, `UINT32`. */
  private readonly selectorTypes = new Map<number, NumberType>();
  private readonly extendedSets = new Map<number, Table | undefined>();

  /** Drops whatever was expected, and expects the operands of an instruction, core or extended. */
  begin(instruction: Entry): void {
    while (this.pending.length > 0) this.pending.pop();
    this.expect(instruction.operands, 0);
  }

  /** Expects the parameters of an enumerant next. */
  expectParameters(enumerant: Entry): void {
    this.expect(enumerant.operands, 0);
  }

  /** Expects the parameters of each bit of a mask, lowest first. Returns false if a bit has no meaning. */
  expectMaskParameters(table: Table, mask: number): boolean {
    for (let rest = mask; rest !== 0; ) {
      const highest = 0x80000000 >>> Math.clz32(rest);
      const enumerant = table.get(highest);
      if (!enumerant) return false;
      this.expectParameters(enumerant);
      rest ^= highest;
    }
    return true;
  }

  /** Expects the operands of an `OpSpecConstantOp`'s operation. Returns false if it is not one that gives a value. */
  expectOperation({ operands }: Entry): boolean {
    this.expect(operands, 2);
    return operands[0]?.kind === "result-type";
  }

  take(): Operand | undefined {
    const operand = this.pending.pop();
    if (operand?.quantifier === "repeated") this.pending.push(operand);
    if (operand?.partner) this.pending.push(operand.partner);
    return operand;
  }

  /** The operand that must still come, if the instruction cannot end here. */
  missing(): Operand | undefined {
    const next = this.pending.at(-1);
    return next?.quantifier === "one" ? next : undefined;
  }

  /** The type of a `typed-number`, given its instruction's opcode and first operand. */
  numberType(opcode: number, firstOperand: number): NumberType | undefined {
    return opcode === Op.Switch ? (this.selectorTypes.get(firstOperand) ?? UINT32) : this.numberTypes.get(firstOperand);
  }

  /** The instructions of the set that `id` imports, if the grammar has them. */
  extendedSet(id: number): Table | undefined {
    return this.extendedSets.get(id);
  }

  /** Notes what a finished instruction, `words[at]` up to `words[end]`, means for later ones. */
  finish({ value: opcode, operands }: Entry, words: ArrayLike<number>, at: number, end: number): void {
    const first = words[at + 1];
    if (opcode === Op.TypeInt) {
      this.numberTypes.set(first, integerType(words[at + 2], words[at + 3] !== 0));
    } else if (opcode === Op.TypeFloat) {
      this.numberTypes.set(first, floatType(words[at + 2], at + 3 < end ? words[at + 3] : undefined));
    } else if (opcode === Op.ExtInstImport) {
      this.extendedSets.set(first, grammar().extendedSets.get(decodeString(words, at + 2, end)));
    } else if (operands[0]?.kind === "result-type") {
      const type = this.numberTypes.get(first);
      if (type && !type.float && (type.signed || type.width !== 32)) this.selectorTypes.set(words[at + 2], type);
    }
  }

  private expect(operands: readonly Operand[], from: number): void {
    for (let index = operands.length - 1; index >= from; index--) this.pending.push(operands[index]);
  }
}

/** Names an operand for a message. */
export function describeOperand({ kind, table }: Operand): string {
  return table?.name ?? (kind === "typed-number" ? "number" : kind.replace("-", " "));
}
