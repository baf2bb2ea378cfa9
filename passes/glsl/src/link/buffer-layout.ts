/** Where GLSL puts each part of a block: by the rules of std140, of std430, or of the scalar layout. */
import { roundUp, type Type } from "@nanoshade/ir";
import type { Layout, StageInterface } from "../interface.ts";

/** How a type lies in a buffer. */
export interface Placement {
  readonly type: Type;
  readonly size: number;
  readonly align: number;
  /** Between the elements of an array, or the columns of a matrix, or its rows if it is row-major. */
  readonly stride: number;
  readonly isRowMajor: boolean;
  /** The members of a structure, or the one element that stands for all of an array's. */
  readonly parts: readonly Placement[];
  /** Of each member. */
  readonly offsets: readonly number[];
}

const NONE: readonly never[] = [];

/** `shared` and `packed` leave the layout to the implementation, and in WebGL they are std140 too. */
export function placementOf(block: Type, { packing, matrices }: Layout, fields: StageInterface["fields"]): Placement {
  const isScalar = packing === "scalar";
  const leastAlign = isScalar || packing === "std430" ? 1 : 16;
  const vectorAlign = (bytes: number, count: number): number => bytes * (isScalar ? 1 : count === 3 ? 4 : count);
  // Structures nest, so without these the work could be exponential.
  const known = [new Map<Type, Placement>(), new Map<Type, Placement>()];

  function measure(type: Type, isRowMajor: boolean): Omit<Placement, "type" | "isRowMajor"> {
    if (type.kind === "struct") {
      const declared = fields.get(type);
      const [parts, offsets]: [Placement[], number[]] = [[], []];
      let [end, align] = [0, leastAlign];
      for (const [i, member] of type.members.entries()) {
        const layout = declared?.[i].layout ?? {};
        const part = place(member.type, layout.matrices ? layout.matrices === "row_major" : isRowMajor);
        const offset = roundUp(
          Math.max(layout.offset === undefined ? part.align : 1, layout.align ?? 1),
          layout.offset ?? end,
        );
        parts.push(part);
        offsets.push(offset);
        end = Math.max(end, offset + part.size);
        align = Math.max(align, part.align);
      }
      return { size: isScalar ? end : roundUp(align, end), align, stride: 0, parts, offsets };
    }
    if (type.kind === "array") {
      const element = place(type.element, isRowMajor);
      const align = Math.max(leastAlign, element.align);
      const stride = roundUp(align, element.size);
      return { size: stride * (type.count || 1), align, stride, parts: [element], offsets: NONE };
    }
    if (type.kind === "matrix") {
      const [vectors, length] = isRowMajor ? [type.element.count, type.count] : [type.count, type.element.count];
      const align = Math.max(leastAlign, vectorAlign(type.scalar.size, length));
      const stride = roundUp(align, type.scalar.size * length);
      return { size: stride * vectors, align, stride, parts: NONE, offsets: NONE };
    }
    const align = type.kind === "vector" ? vectorAlign(type.scalar.size, type.count) : type.size;
    return { size: type.size, align, stride: 0, parts: NONE, offsets: NONE };
  }

  function place(type: Type, isRowMajor: boolean): Placement {
    const placement = known[+isRowMajor].get(type) ?? { type, isRowMajor, ...measure(type, isRowMajor) };
    known[+isRowMajor].set(type, placement);
    return placement;
  }

  return place(block, matrices === "row_major");
}
