/** An index of a SPIR-V module: what defines each id, and what is said about it. */
import {
  BuiltIn,
  Decoration,
  decode,
  decodeString,
  grammar,
  HEADER_WORDS,
  Op,
  opcodeName,
  refusedValue,
  stringEnd,
  verifyStructure,
} from "@nanoshade/spirv-format";
import { RunError, type Site } from "../outcome.ts";

export interface Instruction {
  readonly opcode: number;
  /** The ids of its result's type and of its result, or 0. */
  readonly type: number;
  readonly id: number;
  /** The words after those. */
  readonly args: readonly number[];
  /** The position of its first word. */
  readonly at: number;
}

export interface Block {
  readonly label: number;
  readonly instructions: Instruction[];
}

export interface FunctionBody {
  readonly header: Instruction;
  readonly parameters: Instruction[];
  readonly blocks: Block[];
}

export interface EntryPoint {
  readonly model: number;
  readonly id: number;
  readonly name: string;
  readonly variables: readonly number[];
}

/** The first operand of each decoration, or 0 if it has none. */
export type Decorations = ReadonlyMap<number, number>;

const NONE: Decorations = new Map();
/** An id and a member's position make one key. Ids are below this. */
const MEMBER = 2 ** 22;
const keyOf = (id: number, member = -1): number => id + (member + 1) * MEMBER;

export function refusal(code: "unsupported" | "malformed", { opcode, at }: Instruction, problem: string): RunError {
  return new RunError(code, `${opcodeName(opcode)} at word ${at} ${problem}`);
}

export class SpirvModule {
  readonly entryPoints: EntryPoint[] = [];
  /** The capabilities and the memory model. */
  readonly header: Instruction[] = [];
  readonly modes: Instruction[] = [];
  readonly functions = new Map<number, FunctionBody>();
  /** For each `SpecId`, the first constant that has it. */
  readonly settable = new Map<number, number>();
  /** The constant that is decorated as the workgroup size, or 0. */
  workgroupSize = 0;
  private readonly definitions = new Map<number, Instruction>();
  private readonly decorations = new Map<number, Map<number, number>>();
  /** For each id, a refused decoration that it or one of its members has. */
  private readonly refused = new Map<number, string>();
  private readonly names = new Map<number, Instruction>();
  private readonly lines: Instruction[] = [];
  private readonly filesOfLines = new Set<number>();
  private current: FunctionBody | undefined;

  /** Throws `CompileError` if the words do not fit the grammar. */
  constructor(input: Uint32Array) {
    verifyStructure(input);
    const { words } = decode(input);
    const { instructions } = grammar();
    for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
      const opcode = words[at] & 0xffff;
      const operands = instructions.get(opcode)?.operands ?? [];
      let next = at + 1;
      const type = operands[0]?.kind === "result-type" ? words[next++] : 0;
      const id = operands[type ? 1 : 0]?.kind === "result" ? words[next++] : 0;
      const args: number[] = [];
      while (next < at + (words[at] >>> 16)) args.push(words[next++]);
      this.add({ opcode, type, id, args, at });
    }
    for (const [id, decorations] of this.decorations) {
      const specId = decorations.get(Decoration.SpecId);
      // A group only holds an id for the constants that it is applied to.
      if (specId === undefined || this.definitions.get(id)?.opcode === Op.DecorationGroup) continue;
      if (!this.settable.has(specId)) this.settable.set(specId, id);
    }
  }

  definitionOf(id: number): Instruction {
    return this.definitions.get(id) as Instruction;
  }

  /** The instruction that declares the type of a value. */
  typeOf(id: number): Instruction {
    return this.definitionOf(this.definitionOf(id).type);
  }

  decorationsOf(id: number, member?: number): Decorations {
    return this.decorations.get(keyOf(id, member)) ?? NONE;
  }

  refusedDecorationOf(id: number): string | undefined {
    return this.refused.get(id);
  }

  nameOf(id: number, member?: number): string {
    const naming = this.names.get(keyOf(id, member));
    return naming ? decodeString(naming.args, member === undefined ? 1 : 2) : "";
  }

  locate(word: number): Site {
    const line = this.lines.findLast(({ at }) => at < word);
    const [name, row = 0, column = 0] = line?.opcode === Op.Line ? line.args : [];
    const file = this.filesOfLines.size > 1 ? this.definitions.get(name) : undefined;
    return { ...(file?.opcode === Op.String && { file: decodeString(file.args, 0) }), line: row, column, word };
  }

  private add(instruction: Instruction): void {
    const { opcode, id, args } = instruction;
    if (id) this.definitions.set(id, instruction);
    switch (opcode) {
      case Op.EntryPoint: {
        const variables = args.slice(stringEnd(args, 2, args.length));
        this.entryPoints.push({ model: args[0], id: args[1], name: decodeString(args, 2), variables });
        break;
      }
      case Op.ExecutionMode:
      case Op.ExecutionModeId:
        this.modes.push(instruction);
        break;
      case Op.Name:
      case Op.MemberName:
        this.names.set(keyOf(args[0], opcode === Op.Name ? undefined : args[1]), instruction);
        break;
      case Op.Capability:
      case Op.MemoryModel:
        this.header.push(instruction);
        break;
      case Op.Decorate:
      case Op.DecorateId:
      case Op.DecorateString:
        this.decorate(args[0], args[1], args[2]);
        break;
      case Op.MemberDecorate:
      case Op.MemberDecorateString:
      case Op.MemberDecorateIdEXT:
        this.decorate(keyOf(args[0], args[1]), args[2], args[3]);
        break;
      case Op.GroupDecorate:
      case Op.GroupMemberDecorate:
        for (let i = 1; i < args.length; i++) {
          const key = keyOf(args[i], opcode === Op.GroupDecorate ? undefined : args[++i]);
          for (const [decoration, value] of this.decorationsOf(args[0])) this.decorate(key, decoration, value);
        }
        break;
      case Op.Line:
      case Op.NoLine:
        if (opcode === Op.Line) this.filesOfLines.add(args[0]);
        this.lines.push(instruction);
        break;
      case Op.Function:
        this.current = { header: instruction, parameters: [], blocks: [] };
        this.functions.set(id, this.current);
        break;
      case Op.FunctionParameter:
        this.current?.parameters.push(instruction);
        break;
      case Op.Label:
        this.current?.blocks.push({ label: id, instructions: [] });
        break;
      case Op.FunctionEnd:
        this.current = undefined;
        this.lines.push(instruction);
        break;
      default:
        if (!this.isDebugInfo(instruction)) this.current?.blocks.at(-1)?.instructions.push(instruction);
    }
  }

  /** Such an instruction does nothing, and can stand even after a block's terminator. */
  private isDebugInfo({ opcode, args }: Instruction): boolean {
    const set = opcode === Op.ExtInst ? this.definitions.get(args[0]) : undefined;
    return set?.opcode === Op.ExtInstImport && /^NonSemantic\.|DebugInfo/.test(decodeString(set.args, 0));
  }

  private decorate(key: number, decoration: number, value = 0): void {
    this.decorations.set(key, (this.decorations.get(key) ?? new Map()).set(decoration, value));
    const refused = refusedValue("Decoration", decoration);
    if (refused) this.refused.set(key % MEMBER, refused);
    if (decoration === Decoration.BuiltIn && value === BuiltIn.WorkgroupSize) this.workgroupSize = key;
  }
}
