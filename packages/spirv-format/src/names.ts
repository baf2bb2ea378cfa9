/** The names of opcodes and enumerants. The compiler needs these, but not the grammar, which is three times the size. */
import { NAMES } from "./generated/names.ts";

export type NamedKind = keyof typeof NAMES;

/** Each has names by value and values by name, and is made on first use. */
const tables = new Map<NamedKind, Map<string | number, string | number>>();

function tableOf(kind: NamedKind): ReadonlyMap<string | number, string | number> {
  let table = tables.get(kind);
  if (table) return table;
  table = new Map();
  let value = 0;
  for (const [, name, restart] of NAMES[kind].matchAll(/(\w+)\b(?!\n)|(\d+)/g)) {
    if (restart) value = Number(restart);
    else table.set(value, name).set(name, value++);
  }
  tables.set(kind, table);
  return table;
}

export const nameOf = (kind: NamedKind, value: number): string | undefined =>
  tableOf(kind).get(value) as string | undefined;

export const valueNamed = (kind: NamedKind, name: string): number | undefined =>
  tableOf(kind).get(name) as number | undefined;

/** Names an opcode for a message, as in `OpFAdd`. */
export function opcodeName(opcode: number): string {
  const name = nameOf("Op", opcode);
  return name ? `Op${name}` : `opcode ${opcode}`;
}
