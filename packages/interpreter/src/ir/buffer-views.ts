/** Pointers into a WGSL `buffer`. A pointer to the buffer itself always starts at its first byte. */
import { isBuffer, minimumSize, storedType, type View } from "@nanoshade/ir";
import { type ListLayout, listLayout, numbersLayout } from "../layout.ts";
import type { Assembler } from "../machine/assembler.ts";
import { ZERO } from "../machine/code.ts";
import { lengthOf, type Place, POINTER_SCALARS, unpackPointer, wordIn } from "../operations/places.ts";
import type { ExpressionCompiler } from "./expressions.ts";

/** A register with the size of a buffer in bytes. */
export function bufferLength(asm: Assembler, buffer: Place): number {
  const { element, count, size } = buffer.layout as ListLayout;
  return lengthOf(asm, { ...buffer, layout: listLayout("array", element, count && size, 1) });
}

export function compileView(compiler: ExpressionCompiler, { type, args, span }: View): Place {
  const { asm } = compiler;
  const viewed = storedType(type);
  const layout = compiler.layoutOf(viewed);
  const buffer = compiler.place(args[0]);
  const [offset = ZERO, size] = args.slice(1).map((arg) => compiler.value(arg));
  asm.origin = span;
  const length = bufferLength(asm, buffer);
  if (isBuffer(viewed)) return { ...buffer, end: length, layout };

  // A view that does not fit points at spare memory, so that using it can do no harm.
  const needed = minimumSize(viewed);
  const spare = compiler.holdings.push({ kind: "spare", size: needed }) - 1;
  const pointer = asm.allocate(POINTER_SCALARS);
  asm.step(
    (lane, machine) => {
      const { ints, unset } = lane;
      if (unset[offset] | unset[size ?? ZERO]) machine.trapUnset("places a view of a buffer");
      const start = (ints[offset] & -viewed.align) >>> 0;
      const end = Math.min(ints[length], size === undefined ? Infinity : start + (ints[size] >>> 0));
      const fits = start + needed <= end;
      if (!fits) machine.report("invalid-view", `${viewed.name} at byte ${start} does not fit in ${end} bytes`);
      ints.set(fits ? [ints[buffer.region], start, end] : [spare, 0, 0], pointer);
    },
    1,
    {
      kind: "whole",
      name: "view",
      operands: [offset, size ?? ZERO, length].map(wordIn),
      result: { at: pointer, layout: numbersLayout("u32", POINTER_SCALARS) },
    },
  );
  return unpackPointer(pointer, true, layout);
}
