import { isBuffer } from "../buffer-view.ts";
import type { FunctionHeader, Global } from "../module.ts";
import { Has, isPassableSpace } from "../tree/features.ts";
import type { Expression } from "../tree/node.ts";
import { Scalars } from "../types/numeric.ts";
import { type PointerType, storedType, type Type } from "../types/type.ts";
import { fact, inBodies } from "./fact.ts";
import { featuresOf } from "./has-node.ts";

const SPECIALIZABLE_FUNCTIONS = new Set(["select", "min", "max", "clamp", "modulo"]);

/** Whether SPIR-V can compute this when a pipeline is created, which it can for integer and boolean scalars only. */
export function isSpecializable(expression: Expression): boolean {
  const { kind, type, args } = expression;
  if (kind === "constant") return true;
  if (type.kind !== "scalar" || type.bit & Scalars.float) return false;
  if (expression.kind === "builtin" && expression.op.form === "function") {
    if (!SPECIALIZABLE_FUNCTIONS.has(expression.op.name)) return false;
  }
  return kind !== "member" && kind !== "index" && args.every(isSpecializable);
}

/** Whether SPIR-V can declare a function with these parameters. */
export function hasPassableParameters({ parameters }: FunctionHeader): boolean {
  return parameters.every(({ symbol: { type } }) => type.kind !== "pointer" || isPassableSpace(type));
}

const spaceOf = ({ symbol }: Global): string => (symbol.type as PointerType).space;

export const isExternalTexture = (type: Type): boolean => type.kind === "texture" && type.shape.class === "external";

/** What WGSL can say and SPIR-V cannot. */
// biome-ignore format: a table reads best with a row to a line
export const WGSL_ONLY = {
  "short-circuit": inBodies(Has.ShortCircuit, "&& or ||", "lower-short-circuit"),
  "local-declaration": inBodies(Has.VariableDeclaration, "a variable declared among its statements", "hoist-locals"),
  "pointer-let": inBodies(Has.PointerLet, "a pointer held in a let", "inline-pointer-lets"),
  "pointer-argument": fact("a pointer parameter that is given anything but a whole function or private variable", "specialize-pointer-parameters", ({ functions }) =>
    functions.some((fn) => featuresOf(fn) & Has.PointerArgument || !hasPassableParameters(fn))),
  "dynamic-value-index": inBodies(Has.DynamicValueIndex, "an array or matrix value indexed at run time", "spill-indexed-values"),
  "buffer-composite": inBodies(Has.BufferComposite, "a composite loaded from or stored to a buffer whole", "split-buffer-accesses"),
  "emulated-builtin": inBodies(Has.EmulatedBuiltin, "a builtin that SPIR-V has no instruction for", "expand-builtins"),
  "index-needs-guard": inBodies(Has.GuardedIndex, "an index that may be out of bounds", "guard-indices"),
  "conversion-needs-guard": inBodies(Has.GuardedConversion, "a float that may not fit the integer it is converted to", "guard-conversions"),
  "division-needs-guard": inBodies(Has.GuardedDivision, "an integer division that may be by zero or overflow", "guard-division"),
  "shift-needs-guard": inBodies(Has.GuardedShift, "a shift that may be by 32 places or more", "guard-shifts"),
  "bit-range-needs-guard": inBodies(Has.GuardedBitRange, "a range of bits that may pass the end of its word", "guard-bit-ranges"),
  "bounds-order-needs-guard": inBodies(Has.GuardedBoundsOrder, "a clamp or smoothstep whose bounds may be out of order", "guard-bounds-order"),
  "texel-needs-guard": inBodies(Has.GuardedTexel, "a texture access that may be out of range", "guard-texels"),
  "unnumbered-override": fact("an override without an id and a literal default", "assign-specialization-ids", ({ overrides }) =>
    overrides.some(({ derived, id, initializer }) => !derived && (id === undefined || initializer?.kind !== "constant"))),
  "computed-initializer": fact("an initializer that SPIR-V cannot compute while creating a pipeline", "initialize-on-entry", ({ overrides, globals }) =>
    overrides.some(({ initializer }) => initializer && !isSpecializable(initializer)) ||
    globals.some(({ initializer }) => initializer && initializer.kind !== "constant")),
  "implicit-zeroing": fact("a workgroup variable that starts at zero by itself", "zero-workgroup-memory", ({ globals }) =>
    globals.some((global) => spaceOf(global) === "workgroup" && !global.uninitialized)),
  "external-texture": fact("an external texture", "lower-external-textures", ({ globals, functions }) =>
    globals.some(({ symbol }) => isExternalTexture(storedType(symbol.type))) ||
    functions.some(({ parameters }) => parameters.some(({ symbol }) => isExternalTexture(symbol.type)))),
  "buffer-view": fact("a variable of a buffer type", "lower-buffer-views", ({ globals }) =>
    globals.some(({ symbol }) => isBuffer(storedType(symbol.type)))),
  "entry-point-signature": fact("an entry point with parameters or a result", "lower-entry-point-io", ({ functions }) =>
    functions.some(({ entryPoint, parameters, symbol }) => entryPoint && (parameters.length > 0 || symbol.type.kind !== "void"))),
};
