import { type Builtin, computedOnce, type ScalarType } from "@nanoshade/ir";
import { valueNamed } from "@nanoshade/spirv-format";
import { spellingsOf } from "../spellings.ts";

function numberOf(name = ""): number {
  return name.startsWith("glsl.") ? -(valueNamed("Glsl", name.slice(5)) as number) : (valueNamed("Op", name) ?? 0);
}

const numbersOf = computedOnce((builtin: Builtin) => spellingsOf(builtin).map(numberOf));

/** The opcode of a builtin for this scalar. A negative number is an instruction of GLSL.std.450, negated. */
export function instructionFor(builtin: Builtin, { family }: Pick<ScalarType, "family">): number {
  return numbersOf(builtin)[family === "float" ? 0 : family === "signed" ? 1 : family === "unsigned" ? 2 : 3];
}
