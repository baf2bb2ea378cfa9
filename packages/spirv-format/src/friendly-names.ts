import type { Binary } from "./decode.ts";
import { Decoration, Op } from "./generated/enums.ts";
import { grammar } from "./grammar.ts";
import { InstructionReader } from "./instruction-reader.ts";
import { formatNumber } from "./numbers.ts";
import { decodeString } from "./strings.ts";

/** A name is printed at every use and is part of the names built on it, so long ones would make the text quadratic. */
const MAX_NAME_LENGTH = 80;

const INTEGER_NAMES: Readonly<Record<number, string>> = { 8: "char", 16: "short", 32: "int", 64: "long" };
const FLOAT_NAMES: Readonly<Record<number, string>> = { 16: "half", 32: "float", 64: "double" };

const enumerantName = (kind: string, value: number): string | undefined => grammar().enums.get(kind)?.get(value)?.name;

/** A name for the type or constant that the reader's instruction defines. It has been read to its end. */
function describeDefinition(reader: InstructionReader, nameOf: (id: number) => string): string | undefined {
  const { words, start } = reader;
  const [first, second, third] = [words[start + 1], words[start + 2], words[start + 3]];
  switch (words[start] & 0xffff) {
    case Op.TypeVoid:
      return "void";
    case Op.TypeBool:
      return "bool";
    case Op.TypeInt:
      return (third ? "" : "u") + (INTEGER_NAMES[second] ?? `int${second}`);
    case Op.TypeFloat:
      return FLOAT_NAMES[second] ?? `fp${second}`;
    case Op.TypeVector:
      return `v${third}${nameOf(second)}`;
    case Op.TypeMatrix:
      return `mat${third}${nameOf(second)}`;
    case Op.TypeArray:
      return `_arr_${nameOf(second)}_${nameOf(third)}`;
    case Op.TypeRuntimeArray:
      return `_runtimearr_${nameOf(second)}`;
    case Op.TypePointer:
      return `_ptr_${enumerantName("StorageClass", second)}_${nameOf(third)}`;
    case Op.TypeStruct:
      return `_struct_${first}`;
    case Op.ConstantTrue:
      return "true";
    case Op.ConstantFalse:
      return "false";
    case Op.Constant: {
      const value = formatNumber(words, reader.operandStart, reader.numberType);
      return value && `${nameOf(first)}_${value.replaceAll("-", "n")}`;
    }
    default:
      return undefined;
  }
}

/** Unique names for ids, in the style of spirv-dis: from `OpName`, from builtins, and from what types and constants are. */
export function friendlyNames(binary: Binary): Map<number, string> {
  const names = new Map<number, string>();
  /** Each name that is taken, with the suffix to try next. */
  const taken = new Map<string, number>();
  const nameOf = (id: number): string => names.get(id) ?? `${id}`;
  const suggest = (id: number, suggestion: string | undefined): void => {
    if (!suggestion || names.has(id)) return;
    // A name of digits alone would stand for that id.
    const stem = suggestion.slice(0, MAX_NAME_LENGTH).replace(/\W|^(?=\d+$)/g, "_");
    let name = stem;
    let suffix = taken.get(stem) ?? 0;
    while (taken.has(name)) name = `${stem}_${suffix++}`;
    taken.set(name, 0).set(stem, suffix);
    names.set(id, name);
  };

  const { words } = binary;
  const reader = new InstructionReader(binary);
  // Everything that earns a name comes before the first function.
  for (let entry = reader.nextInstruction(); entry && entry.value !== Op.Function; entry = reader.nextInstruction()) {
    while (reader.nextOperand());
    const { start, end } = reader;
    if (entry.value === Op.Name) {
      suggest(words[start + 1], decodeString(words, start + 2, end));
    } else if (entry.value === Op.Decorate && words[start + 2] === Decoration.BuiltIn) {
      suggest(words[start + 1], `gl_${enumerantName("BuiltIn", words[start + 3])}`);
    } else {
      const result = words[start + (entry.operands[0]?.kind === "result-type" ? 2 : 1)];
      suggest(result, describeDefinition(reader, nameOf));
    }
  }
  return names;
}
