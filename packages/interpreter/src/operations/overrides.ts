import { arithmeticOf } from "@nanoshade/ir";
import type { OverrideDescription } from "../interface.ts";
import { registerBits } from "../machine/assembler.ts";
import type { Constants } from "../machine/executable.ts";
import { RunError } from "../outcome.ts";
import { isFloat, SCALAR_TYPES } from "./arithmetic.ts";

/** The register bits of the value that a job gives under the first of `keys` that it has, converted as WebGPU does. */
export function suppliedBits(
  constants: Constants,
  keys: readonly string[],
  { name, key, scalar }: OverrideDescription,
): number | undefined {
  const found = keys.find((candidate) => Object.hasOwn(constants, candidate));
  if (found === undefined) return undefined;
  const supplied = Number(constants[found]);
  const value = scalar === "bool" ? Number(supplied !== 0) : arithmeticOf(SCALAR_TYPES[scalar], false).round(supplied);
  const fits = isFloat(scalar) ? Number.isFinite(value) : scalar === "bool" || value === Math.trunc(supplied);
  if (fits && Number.isFinite(supplied)) return registerBits(value, scalar);
  throw new RunError("override", `the value ${constants[found]} does not fit '${name || key}', which is ${scalar}`);
}
