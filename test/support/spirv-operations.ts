/** Random SPIR-V that applies instructions to operands of any signedness, and writes each result to a buffer. */
import { times } from "../../packages/testing/src/random.ts";
import { type Draft, programsOf } from "./spirv-programs.ts";

/**
 * The result, then the operands: `I` integers of either signedness, `U` unsigned ones, `F` floats, `B` booleans, `N` floats
 * that may be infinite or NaN, `P` positive floats, `D` divisors, `S` shifts, and in lower case a scalar.
 */
const OPERATIONS = `
  IAdd:III ISub:III IMul:III SDiv:IID SRem:IID SMod:IID UDiv:UUP UMod:UUP SNegate:II Not:II BitwiseAnd:III BitwiseOr:III
  BitwiseXor:III ShiftLeftLogical:IIS ShiftRightLogical:IIS ShiftRightArithmetic:IIS BitCount:II BitReverse:UU
  BitFieldSExtract:UUss BitFieldUExtract:UUss BitFieldInsert:UUUss IEqual:BII INotEqual:BII SLessThan:BII ULessThan:BII
  SGreaterThanEqual:BII UGreaterThan:BII FOrdEqual:BNN FOrdNotEqual:BNN FUnordEqual:BNN FUnordNotEqual:BNN FOrdLessThan:BNN
  FUnordLessThan:BNN FUnordLessThanEqual:BNN FUnordGreaterThan:BNN FUnordGreaterThanEqual:BNN IsNan:BN IsInf:BN FMod:FFP
  FRem:FFP ConvertSToF:FI ConvertUToF:FI ConvertFToS:IF ConvertFToU:UP LogicalEqual:BBB LogicalNotEqual:BBB LogicalOr:BBB
  Select:FBFF VectorExtractDynamic:fFs VectorInsertDynamic:FFfs QuantizeToF16:FF
  .SAbs:II .SSign:II .SMin:III .UMin:III .SMax:III .UMax:III .FindILsb:II .FindSMsb:II .FindUMsb:II .NMin:FNF .NMax:FFN
  .RoundEven:FF .Ldexp:FFS .Step:FFF .FaceForward:FFFF .Reflect:FFF .Normalize:FP .Fract:FF
  IAddCarry:2UU ISubBorrow:2UU UMulExtended:2UU SMulExtended:2UU .ModfStruct:2F .FrexpStruct:2F .Modf:FF .Frexp:FF
  GroupNonUniformAllEqual:bI GroupNonUniformSMin:UU GroupNonUniformUMax:UU GroupNonUniformLogicalXor:BB
  GroupNonUniformBroadcastFirst:BB`
  .trim()
  .split(/\s+/);

class Operations {
  private readonly draft: Draft;
  private count = 1;

  constructor(draft: Draft) {
    this.draft = draft;
  }

  write(operation: string, position: number): void {
    const { draft } = this;
    const [name, [result, ...kinds]] = operation.split(":");
    this.count = draft.random.between(name.includes("Vector") ? 2 : 1, 4);
    const isUnsigned = result === "U";
    let operands = kinds
      .map((kind) => `%${this.operand(kind === "P" && kinds[0] === "U" && isUnsigned ? "Q" : kind, name)}`)
      .join(" ");
    const second = this.typeOf(name.startsWith(".Frexp") ? "int" : kinds[0] === "F" ? "float" : "uint");
    const first = this.typeOf(result === "2" ? (kinds[0] === "F" ? "float" : "uint") : this.scalarFor(result), result);
    const type = result === "2" ? draft.declare(`OpTypeStruct %${first} %${second}`, "Pair") : first;
    const variable =
      /^\.(Modf|Frexp)$/.test(name) && draft.declare(`OpVariable %_ptr_Private_${second} Private`, "rest");
    if (variable) operands += ` %${variable}`;
    if (name.startsWith("Group")) operands = `%uint_3 ${/Min|Max|Xor/.test(name) ? "Reduce" : ""} ${operands}`;
    const value = draft.compute(
      name.startsWith(".") ? `OpExtInst %${type} %glsl ${name.slice(1)} ${operands}` : `Op${name} %${type} ${operands}`,
    );
    const takesSecond = draft.random.chance(0.5);
    if (variable && takesSecond) this.record(draft.compute(`OpLoad %${second} %${variable}`), second, position);
    else if (result !== "2") this.record(value, type, position);
    else
      this.record(
        draft.compute(`OpCompositeExtract %${takesSecond ? second : first} %${value} ${Number(takesSecond)}`),
        takesSecond ? second : first,
        position,
      );
  }

  private scalarFor(kind: string): string {
    if ("IDS".includes(kind)) return this.draft.random.pick(["int", "uint"]);
    return "UQs".includes(kind) ? "uint" : "Bb".includes(kind) ? "bool" : "float";
  }

  private typeOf(scalar: string, kind = "F"): string {
    return this.count === 1 || kind !== kind.toUpperCase() ? scalar : `v${this.count}${scalar}`;
  }

  private operand(kind: string, name: string): string {
    const scalar = this.scalarFor(kind);
    const type = this.typeOf(scalar, kind);
    const parts = times(type === scalar ? 1 : this.count, () => this.scalar(kind, scalar, name));
    return type === scalar ? parts[0] : this.draft.compute(`OpCompositeConstruct %${type} %${parts.join(" %")}`);
  }

  /** A constant, or the same value in a form that no compiler can know. */
  private scalar(kind: string, type: string, name: string): string {
    const { draft } = this;
    const { random } = draft;
    if (type === "bool")
      return random.chance(0.3)
        ? random.pick(["true", "false"])
        : draft.compute(`OpIEqual %bool %${draft.index(2)} %uint_0`);
    const floats =
      kind === "P"
        ? [0.75, 2, 13.5]
        : [-2.5, -0.25, 0, 1, 7.75, ...(kind === "N" ? [Infinity, -Infinity, Number.NaN] : [])];
    const small = {
      s: name.startsWith("Vector") ? [0, 1] : [0, 3, 16],
      S: [0, 1, 9, 31],
      D: [-7, -2, 3, 100],
      Q: [1, 3, -2],
    }[kind];
    const integers = small ?? [0, 1, -1, 5, -20, 65535, 0x7fffffff, -0x7fffffff, random.word()];
    const bits =
      type === "float" ? new Uint32Array(Float32Array.of(random.pick(floats)).buffer)[0] : random.pick(integers) >>> 0;
    if (random.chance(0.3)) return draft.declare(`OpConstant %${type} !${bits}`);
    const hidden = draft.compute(`OpIAdd %uint %uint_${bits} %${draft.index(1)}`);
    return type === "uint" ? hidden : draft.compute(`OpBitcast %${type} %${hidden}`);
  }

  private record(value: string, type: string, position: number): void {
    const { draft } = this;
    const scalar = type.replace(/^v\d/, "");
    const part =
      type === scalar
        ? value
        : draft.compute(`OpCompositeExtract %${scalar} %${value} ${draft.random.below(this.count)}`);
    const word = draft.compute(
      scalar === "bool" ? `OpSelect %uint %${part} %uint_1 %uint_0` : `OpBitcast %uint %${part}`,
    );
    draft.act(`OpStore %${draft.word(position)} %${word}`);
  }
}

const PER_PROGRAM = 6;

/** `only` picks the instructions to draw from. */
export function operationPrograms(only = /./) {
  const chosen = OPERATIONS.filter((operation) => only.test(operation));
  return programsOf((draft) => {
    const operations = new Operations(draft);
    for (let position = 1; position <= PER_PROGRAM; position++) operations.write(draft.random.pick(chosen), position);
  });
}
