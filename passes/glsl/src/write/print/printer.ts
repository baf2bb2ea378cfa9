import type { Global, Stage, StructType, Sym, Tree, Type, Value } from "@nanoshade/ir";
import type { Printing } from "@nanoshade/text";
import type { CombinedSamplers } from "./combined-samplers.ts";

/** What every function that prints GLSL is given. Functions are printed first, and the sets say what they need. */
export interface Printer extends Printing {
  readonly tree: Tree;
  readonly stage: Stage;
  readonly isVulkan: boolean;
  readonly globals: ReadonlyMap<Sym, Global>;
  readonly samplers: CombinedSamplers;
  /** The structures that stand for inner arrays, by the innermost element and then by the array's name. */
  readonly rows: Map<Type, Map<string, StructType>>;
  /** The value of each `const` that has been met, in the type that it is declared with. */
  readonly constants: Map<Sym, Value>;
  readonly extensions: Set<string>;
  /** The results of the compare-exchanges, each of which has a function to make it. */
  readonly exchanges: Set<StructType>;
  readonly usedConstants: Set<Sym>;
  /** Each comes after its parts, and has how deeply structures nest in it. */
  readonly usedStructs: Map<StructType, number>;
}

/** How tightly an expression binds, tightest first. */
export const Level = {
  Primary: 0,
  Unary: 1,
  Product: 2,
  Sum: 3,
  Shift: 4,
  Comparison: 5,
  Bitwise: 6,
  Logical: 7,
  Conditional: 8,
} as const;

/** The text of an expression, and its `Level`. */
export interface Phrase {
  readonly text: string;
  readonly level: number;
  /** For a binary operation, its operator. */
  readonly operator?: string;
}

export const primary = (text: string): Phrase => ({ text, level: Level.Primary });

export function listText({ room }: Printer, items: readonly string[]): string {
  let text = items[0] ?? "";
  for (let i = 1; i < items.length; i++) text = room.fit(`${text}, ${items[i]}`);
  return text;
}

export const callOf = (p: Printer, name: string, args: readonly string[]): Phrase =>
  primary(`${name}(${listText(p, args)})`);
