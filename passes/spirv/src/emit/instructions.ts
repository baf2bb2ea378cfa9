import {
  type Builtin,
  binaryOperators,
  builtinFunctions,
  foreignFunctions,
  qualifiedFunctions,
  type ScalarType,
  unaryOperators,
} from "@nanoshade/ir";
import { valueNamed } from "@nanoshade/spirv-format";

const FAMILIES = ["float", "signed", "unsigned", "bool"] as const;

function numberOf(name = ""): number {
  return name.startsWith("glsl.") ? -(valueNamed("Glsl", name.slice(5)) as number) : (valueNamed("Op", name) ?? 0);
}

/** The builtin table's instruction names, as numbers. */
const INSTRUCTIONS = new Map(
  [builtinFunctions, binaryOperators, unaryOperators, foreignFunctions, qualifiedFunctions].flatMap((table) =>
    [...table.values()].map((builtin) => [
      builtin.row,
      FAMILIES.map((family) => numberOf(builtin.instruction(family))),
    ]),
  ),
);

/** The opcode of a builtin for this scalar. A negative number is an instruction of GLSL.std.450, negated. */
export function instructionFor({ row }: Builtin, { family }: Pick<ScalarType, "family">): number {
  return (INSTRUCTIONS.get(row) as number[])[
    family === "float" ? 0 : family === "signed" ? 1 : family === "unsigned" ? 2 : 3
  ];
}
