import { HEADER_WORDS, Op } from "@nanoshade/spirv-format";

/** The words of an instruction after its first. */
export type Operands = Uint32Array;

export interface Instruction {
  readonly opcode: number;
  readonly operands: Operands;
}

const isType = (opcode: number): boolean => opcode >= Op.TypeVoid && opcode <= Op.TypePointer;

/** Finds things in a module that the compiler wrote, and so is valid. */
export class SpirvIndex {
  /** The instructions of each function, by its id. */
  readonly functions = new Map<number, Instruction[]>();
  private readonly byOpcode = new Map<number, Operands[]>();
  private readonly types = new Map<number, Instruction>();
  private readonly constants = new Map<number, number>();
  private readonly decorations = new Map<string, number>();

  constructor(words: Uint32Array) {
    let body: Instruction[] | undefined;
    for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
      const opcode = words[at] & 0xffff;
      const operands = words.subarray(at + 1, at + (words[at] >>> 16));
      if (!this.byOpcode.get(opcode)?.push(operands)) this.byOpcode.set(opcode, [operands]);
      if (isType(opcode)) this.types.set(operands[0], { opcode, operands });
      if (opcode === Op.Constant) this.constants.set(operands[1], operands[2]);
      if (opcode === Op.Function) {
        body = [];
        this.functions.set(operands[1], body);
      }
      body?.push({ opcode, operands });
    }
    for (const [id, decoration, value = 0] of this.all(Op.Decorate)) this.decorations.set(`${id} ${decoration}`, value);
    for (const [id, member, decoration, value = 0] of this.all(Op.MemberDecorate))
      this.decorations.set(`${id}.${member} ${decoration}`, value);
  }

  /** The operands of every instruction that has this opcode. */
  all(opcode: number): readonly Operands[] {
    return this.byOpcode.get(opcode) ?? [];
  }

  type(id: number): Instruction {
    return this.types.get(id) as Instruction;
  }

  /** The first word of a scalar constant that cannot be specialized. */
  constant(id: number): number | undefined {
    return this.constants.get(id);
  }

  /** The id of the type that a variable holds. */
  heldBy([pointerType]: Operands): number {
    return this.type(pointerType).operands[2];
  }

  /** The decoration's operand, or 0 if it takes none. Nothing if the id, or that member of it, lacks the decoration. */
  decoration(id: number, decoration: number, member?: number): number | undefined {
    return this.decorations.get(member === undefined ? `${id} ${decoration}` : `${id}.${member} ${decoration}`);
  }
}
