/** The buffers that a construct uses. Each is a variable of the module, which its uses take as a last operand. */
import { defineAnnotation, type Global, globalOf, type PointerType, pointerTo, Sym, sameType } from "@nanoshade/ir";
import { NO_SPAN, SourceError, type Span } from "@nanoshade/pipeline";
import type { OperandSlot } from "./signatures.ts";

export interface BufferSlot extends OperandSlot {
  readonly group: number;
  readonly binding: number;
}

/** Marks the variable of a buffer that the shader did not declare. */
export const implicitBuffer = /* @__PURE__ */ defineAnnotation("implicit buffer");

/** The variable for a buffer: the one of `globals` that is bound there, or else a new one. Throws if that is another thing. */
export function variableFor(owner: string, slot: BufferSlot, globals: readonly Global[], span: Span = NO_SPAN): Global {
  const { name, type, access, group, binding } = slot;
  const pointer = pointerTo(type, "storage", access === "writes" ? "read_write" : "read");
  const rival = globals.find((global) => global.group === group && global.binding === binding);
  if (!rival) return globalOf(implicitBuffer.put(new Sym("global", name, pointer, span), true), { group, binding });
  if (sameType(rival.symbol.type as PointerType, pointer)) return rival;
  const message = `'${owner}' needs @group(${group}) @binding(${binding}) for a storage buffer of ${type.name}`;
  throw new SourceError("binding", message, span, [{ message: `'${rival.name}' is there`, span: rival.symbol.span }]);
}
