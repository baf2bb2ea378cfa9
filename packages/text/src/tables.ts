import type { ConstDeclaration, Value } from "@nanoshade/ir";
import { Sym, sameType, type Type } from "@nanoshade/ir";

/** A value within both of these is short enough to write out wherever it stands. */
const SHORT_BYTES = 256;
const SHORT_DEPTH = 8;

/** Whether a value is an array or a structure that is too long to write more than once. */
export const isTable = (value: readonly Value[], { size, depth }: Type): boolean =>
  (size > SHORT_BYTES || depth > SHORT_DEPTH) && value.length > 0;

/**
 * Sees that each long constant is written once. One can hold another many times over, so text that spelled them all
 * out could be exponentially longer than the source.
 */
export class Tables {
  /** The declarations that the module lacks. Printing finds them, and must then start again. */
  readonly added: ConstDeclaration[] = [];
  private readonly symbols = new Map<Value, Sym>();
  private readonly written = new Set<Value>();

  constructor(constants: readonly ConstDeclaration[]) {
    for (const { symbol, value } of constants) {
      if (typeof value === "object" && !this.symbols.has(value)) this.symbols.set(value, symbol);
    }
  }

  startPrinting(): void {
    this.written.clear();
  }

  /** Whether this `const` is the one whose initializer spells the value out. */
  isDefinedBy(value: Value, symbol: Sym): boolean {
    return this.symbols.get(value) === symbol;
  }

  /** The `const` to name in place of a table. It gives nothing if the table is to be written here. */
  nameFor(value: Value, type: Type): Sym | undefined {
    const known = this.symbols.get(value);
    if (known) return sameType(known.type, type) ? known : undefined;
    if (!this.written.has(value)) return void this.written.add(value);
    const symbol = new Sym("const", "table", type);
    this.symbols.set(value, symbol);
    this.added.push({ symbol, name: symbol.name, value });
    return symbol;
  }
}
