import {
  acceptsCount,
  type Builtin,
  bool,
  concreteType,
  type Expression,
  isAbstract,
  isNumeric,
  make,
  matchSignature,
  matchTextureSignature,
  resolveOverload,
  SCALAR_TYPES,
  type ScalarType,
  type Type,
  textureAmong,
  textureSignature,
  u32,
  type VectorType,
  vectorOf,
  withScalar,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import { conversionHint } from "./conversions.ts";
import { asWritten, shortName } from "./type-names.ts";

export function wrongCount(
  name: string,
  allowed: readonly number[],
  given: number,
  span: Span,
  hint = "",
): SourceError {
  const counts = [...new Set(allowed)].join(" or ");
  return new SourceError(
    "argument-count",
    `'${name}' takes ${counts} argument${counts === "1" ? "" : "s"}, not ${given}${hint}`,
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

/** The constructors that would make a call valid, if it has scalars where it needs vectors. */
function findSplat(builtin: Builtin, args: readonly Expression[]): { written: string[]; span: Span } | undefined {
  const vector = args.find(({ type }) => type.kind === "vector")?.type as VectorType | undefined;
  if (!vector || builtin.isTexture) return undefined;
  const scalars = args.filter(({ type }) => type.kind === "scalar");
  // One scalar may be right as it is, as the last of `mix` is, so the fewest are tried first.
  for (const chosen of [...scalars.map((scalar) => [scalar]), scalars]) {
    const widened = args.map((arg) =>
      chosen.includes(arg) ? make.zero(vectorOf(arg.type as ScalarType, vector.count)) : arg,
    );
    const overload = chosen.length > 0 && resolveOverload(builtin, widened);
    if (!overload) continue;
    const written = chosen.map((arg) => {
      const isCount = builtin.row.guard === "shift" && arg === args[1];
      const scalar = isCount ? u32 : concreteType(isAbstract(arg.type) ? overload.scalar : arg.type);
      const type = vectorOf(scalar as ScalarType, vector.count);
      return `${shortName(type)}(${arg.kind === "constant" && !arg.op.name && arg.type !== bool ? arg.op.value : "…"})`;
    });
    return { written: [...new Set(written)], span: chosen[0].span };
  }
  return undefined;
}

/** The position of the first operand that no overload accepts, or the error if the number of them is wrong. */
function firstMisfit(builtin: Builtin, args: readonly Expression[], span: Span): number | SourceError {
  if (!builtin.isTexture) {
    const fitting = builtin.signatures.filter(({ parameters }) => parameters.length === args.length);
    const counts = builtin.signatures.map(({ parameters }) => parameters.length);
    if (fitting.length === 0)
      return wrongCount(
        builtin.name,
        counts,
        args.length,
        span,
        builtin.name === "atan" && args.length === 2 ? ": write atan2(y, x)" : "",
      );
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
  const splat = findSplat(builtin, args);
  if (splat) {
    const what = builtin.form === "function" ? `'${builtin.name}' does not mix` : `'${builtin.name}' does not apply to`;
    return new SourceError(
      "no-overload",
      `${what} a vector and a scalar: write ${splat.written.join(" and ")}`,
      splat.span,
    );
  }
  const repair = findRepair(builtin, args);
  const position = repair?.position ?? misfit;
  const { type, span: operandSpan } = args[position];
  const hint = repair ? conversionHint(type, repair.type) : "";
  const types = args.map((arg) => asWritten(arg.type));
  const message =
    builtin.form === "function"
      ? `argument ${position + 1} of '${builtin.name}' cannot be ${types[position]} in a call with (${types.join(", ")})`
      : `'${builtin.name}' does not apply to ${types.join(" and ")}`;
  return new SourceError("no-overload", message + hint, repair || builtin.form === "function" ? operandSpan : span);
}
