import {
  acceptsCount,
  type Builtin,
  concreteType,
  type Expression,
  isAbstract,
  isNumeric,
  make,
  matchSignature,
  matchTextureSignature,
  resolveOverload,
  SCALAR_TYPES,
  type Type,
  textureAmong,
  textureSignature,
  withScalar,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import { conversionHint } from "./conversions.ts";

export function wrongCount(name: string, allowed: readonly number[], given: number, span: Span): SourceError {
  const counts = [...new Set(allowed)].join(" or ");
  return new SourceError(
    "argument-count",
    `'${name}' takes ${counts} argument${counts === "1" ? "" : "s"}, not ${given}`,
    span,
  );
}

/** An operand and a type for it that would make the call valid. Later operands are tried first. */
function findRepair(builtin: Builtin, args: readonly Expression[]): { position: number; type: Type } | undefined {
  const concrete = SCALAR_TYPES.filter((scalar) => !isAbstract(scalar) && scalar.family !== "bool");
  // Converting to f32 is the likeliest intent, and to f16 the least.
  concrete.sort((a, b) => b.size - a.size || b.bit - a.bit);
  for (let position = args.length - 1; position >= 0; position--) {
    const given = args[position].type;
    if (!isNumeric(given) || given.kind === "matrix") continue;
    const type = concrete
      .map((scalar) => withScalar(given, scalar))
      .find((candidate) => resolveOverload(builtin, args.with(position, make.zero(candidate))));
    if (type) return { position, type };
  }
  return undefined;
}

/** The position of the first operand that no overload accepts, or the error if the number of them is wrong. */
function firstMisfit(builtin: Builtin, args: readonly Expression[], span: Span): number | SourceError {
  if (!builtin.isTexture) {
    const fitting = builtin.signatures.filter(({ parameters }) => parameters.length === args.length);
    const counts = builtin.signatures.map(({ parameters }) => parameters.length);
    if (fitting.length === 0) return wrongCount(builtin.name, counts, args.length, span);
    return Math.max(...fitting.map((signature) => matchSignature(signature, args) as number));
  }
  const texture = textureAmong(args);
  const signature = texture && textureSignature(builtin, texture);
  if (!signature) {
    const problem = texture ? `does not take ${texture.name}` : "needs a texture";
    return new SourceError("no-overload", `'${builtin.name}' ${problem}`, span);
  }
  if (acceptsCount(signature, args.length)) return matchTextureSignature(signature, args) as number;
  const roles = signature.parameters.map(({ role, optional }) => (optional ? `[${role}]` : role)).join(", ");
  return new SourceError("argument-count", `for ${texture.name}, '${builtin.name}' takes (${roles})`, span);
}

/** Explains a call that fits no overload: the operand that is wrong, and the conversion that would mend it. */
export function overloadError(builtin: Builtin, args: readonly Expression[], span: Span): SourceError {
  const misfit = firstMisfit(builtin, args, span);
  if (misfit instanceof SourceError) return misfit;
  const repair = findRepair(builtin, args);
  const position = repair?.position ?? misfit;
  const { type, span: operandSpan } = args[position];
  const hint = repair ? conversionHint(type, repair.type) : "";
  const types = args.map((arg) => arg.type.name);
  const message =
    builtin.form === "function"
      ? `argument ${position + 1} of '${builtin.name}' cannot be ${concreteType(type).name} in a call with (${types.join(", ")})`
      : `'${builtin.name}' does not apply to ${types.join(" and ")}`;
  return new SourceError("no-overload", message + hint, repair || builtin.form === "function" ? operandSpan : span);
}
