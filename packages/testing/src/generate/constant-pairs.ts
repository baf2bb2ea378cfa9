import { times } from "../random.ts";
import { literal } from "./constants.ts";
import { Draft } from "./draft.ts";
import { runtime } from "./operands.ts";
import { startOf } from "./start.ts";
import { chooseTypes, shareableType } from "./types.ts";

/** Two compute shaders that store the value of one expression. */
export interface ConstantPair {
  /** Its operands are `const`, so the compiler evaluates it, and may reject an overflow. */
  readonly constant: string;
  /** Its operands are `let`, so it is evaluated as the shader runs. */
  readonly runtime: string;
}

export function generateConstantPair(seed: number): ConstantPair {
  const draft = new Draft(seed, { weights: { sideEffects: 0, outOfBounds: 0, builtins: 3 } });
  chooseTypes(draft);
  const operands = times(draft.types.length, (i) => {
    const { text, type } = draft.scope.add({ text: draft.name("c"), type: draft.types[i] });
    return `${text} = ${literal(draft, type)};`;
  });
  const type = shareableType(draft);
  const value = runtime(startOf(draft, { launch: undefined, forbidden: [], leave: () => "" }), type, 2);
  draft.declare(`@group(0) @binding(0) var<storage, read_write> out: ${draft.spell(type)};`);
  const module = draft.text();
  const shader = (keyword: string): string =>
    `${module}@compute @workgroup_size(1) fn main() {\n${operands.map((each) => `  ${keyword} ${each}\n`).join("")}  out = ${value};\n}\n`;
  return { constant: shader("const"), runtime: shader("let") };
}
