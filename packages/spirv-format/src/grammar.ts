import { BIT_ENUMS, EXTENDED_SETS, INSTRUCTIONS, VALUE_ENUMS } from "./generated/grammar.ts";

export type OperandKind =
  | "result-type"
  | "result"
  | "id"
  | "string"
  /** A 32-bit unsigned integer. */
  | "integer"
  /** A 32-bit float. */
  | "float"
  /** A number whose type is the instruction's result type, or the type of a switch's selector. */
  | "typed-number"
  | "extended-opcode"
  /** The operation of an `OpSpecConstantOp`. */
  | "opcode"
  | "enum"
  | "mask";

export interface Operand {
  readonly kind: OperandKind;
  readonly quantifier: "one" | "optional" | "repeated";
  /** The values of an enum or a mask. */
  readonly table: Table | undefined;
  /** The second half of a pair, as in `OpPhi`'s value and block. */
  readonly partner: Operand | undefined;
}

/** An instruction or an enumerant, with the operands that follow it. Instructions are named without `Op`. */
export interface Entry {
  readonly name: string;
  readonly value: number;
  readonly operands: readonly Operand[];
}

const KINDS: Readonly<Record<string, OperandKind>> = {
  t: "result-type",
  r: "result",
  i: "id",
  s: "string",
  n: "integer",
  f: "float",
  c: "typed-number",
  e: "extended-opcode",
  o: "opcode",
};

/** The entries of one table of the grammar. Its text is parsed on first use, as most tables are never needed. */
export class Table {
  readonly name: string;
  private readonly rows: string;
  private entries: Map<string | number, Entry> | undefined;

  constructor(name: string, rows: string) {
    this.name = name;
    this.rows = rows;
  }

  /** Finds an entry by its value, its name or an alias. */
  get(key: string | number): Entry | undefined {
    this.entries ??= parseRows(this.rows);
    return this.entries.get(key);
  }
}

function parseRows(rows: string): Map<string | number, Entry> {
  const entries = new Map<string | number, Entry>();
  for (const row of rows.split("\n")) {
    const [aliases, value, ...operands] = row.split(" ");
    const names = aliases.split("|");
    const entry = { name: names[0], value: Number(value), operands: operands.map(parseOperand) };
    for (const key of [entry.value, ...names]) entries.set(key, entry);
  }
  return entries;
}

function parseOperand(text: string): Operand {
  const quantifier = text.endsWith("?") ? "optional" : text.endsWith("*") ? "repeated" : "one";
  const code = quantifier === "one" ? text : text.slice(0, -1);
  const table = grammar().enums.get(code);
  if (table) return { kind: code in BIT_ENUMS ? "mask" : "enum", quantifier, table, partner: undefined };
  return { kind: KINDS[code[0]], quantifier, table, partner: code.length > 1 ? parseOperand(code[1]) : undefined };
}

export interface Grammar {
  readonly instructions: Table;
  readonly enums: ReadonlyMap<string, Table>;
  /** By the name that `OpExtInstImport` gives. */
  readonly extendedSets: ReadonlyMap<string, Table>;
}

let loaded: Grammar | undefined;

const tablesOf = (texts: Readonly<Record<string, string>>): Map<string, Table> =>
  new Map(Object.entries(texts).map(([name, rows]) => [name, new Table(name, rows)]));

/** The whole SPIR-V grammar, vendor extensions included. */
export function grammar(): Grammar {
  loaded ??= {
    instructions: new Table("opcode", INSTRUCTIONS),
    enums: tablesOf({ ...VALUE_ENUMS, ...BIT_ENUMS }),
    extendedSets: tablesOf(EXTENDED_SETS),
  };
  return loaded;
}
