import { isBuffer } from "../buffer-view.ts";
import { Has } from "../tree/features.ts";
import type { Expression, Node } from "../tree/node.ts";
import { type AtomicType, isBufferSpace, type PointerType, storedType, type Type } from "../types/type.ts";
import { incidental, inGlobals, inNodes, inProgram, withBit } from "./rows.ts";

function indexesValueAtRunTime({ kind, args }: Node): boolean {
  if (kind !== "index" || args[1].kind === "constant") return false;
  return args[0].type.kind === "array" || args[0].type.kind === "matrix";
}

/** A matrix counts only where storing it would cover padding. */
function copiesBufferComposite({ kind, args }: Node): boolean {
  if (kind !== "load" && kind !== "store") return false;
  const { element, space } = args[0].type as PointerType;
  if (element.kind === "scalar" || element.kind === "vector" || !isBufferSpace(space)) return false;
  return element.kind !== "matrix" || (kind === "store" && element.element.count === 3);
}

/** Whether a node views an integer as an atomic of the other signedness. */
export function isMixedSignAtomic({ kind, type, args }: Node): boolean {
  if (kind !== "bitcast" || type.kind !== "pointer") return false;
  return (type.element as AtomicType).element !== storedType((args[0] as Expression).type);
}

/** Whether a type is that of a video frame. */
export const isExternalTexture = (type: Type): boolean => type.kind === "texture" && type.shape.class === "external";

// biome-ignore format: a table reads best with a row to a line
export const MEMORY = {
  "local-declaration": withBit("a variable declared among its statements", "hoist-locals", Has.VariableDeclaration),
  "dynamic-value-index": inNodes("an array or matrix value indexed at run time", "spill-indexed-values", Has.Composite, indexesValueAtRunTime),
  "buffer-composite": inNodes("a composite loaded from or stored to a buffer whole", "split-buffer-accesses", Has.Composite, copiesBufferComposite),
  "implicit-zeroing": inGlobals("a workgroup variable that starts at zero by itself", "zero-workgroup-memory", ({ symbol, uninitialized }) =>
    (symbol.type as PointerType).space === "workgroup" && !uninitialized),
  "external-texture": inProgram("an external texture", "lower-external-textures", ({ globals, functions }) =>
    globals.some(({ symbol }) => isExternalTexture(storedType(symbol.type))) ||
    functions.some(({ parameters }) => parameters.some(({ symbol }) => isExternalTexture(symbol.type)))),
  "buffer-view": inGlobals("a variable of a buffer type", "lower-buffer-views", ({ symbol }) => isBuffer(storedType(symbol.type))),
  "atomic-cast": incidental(withBit("an atomic operation on a plain integer", "infer-atomics", Has.AtomicCast)),
  "mixed-sign-atomic": incidental(inNodes("an atomic minimum or maximum of the other signedness than its memory", "retry-atomics", Has.AtomicCast, isMixedSignAtomic)),
};
