/** Reads and shows what is in a buffer. */
import { type Layout, lengthIn, type Resource, readScalar, type ScalarName } from "@nanoshade/interpreter";
import { times } from "./random.ts";

const MOST_ELEMENTS_SHOWN = 8;

export const viewOf = (data: ArrayBufferView): DataView => new DataView(data.buffer, data.byteOffset, data.byteLength);

export const slotName = ({ name, group, binding }: Resource): string => name || `@group(${group}) @binding(${binding})`;

/** A float is shown with as few digits as tell it from its neighbours. */
export function showScalar(value: number, scalar: ScalarName): string {
  if (Object.is(value, -0)) return "-0";
  for (let digits = 1; digits < 10 && scalar[0] === "f"; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return `${short}`;
  }
  return `${value}`;
}

/** The members and indices that lead to the scalar at this offset. */
export function pathTo(layout: Layout, offset: number): string {
  if (layout.kind === "scalar") return "";
  if (layout.kind !== "struct") {
    const index = Math.floor(offset / layout.stride);
    // The columns of a row-major matrix interleave.
    if (layout.stride < layout.element.size) return ` at byte ${offset}`;
    return `[${index}]${pathTo(layout.element, offset - index * layout.stride)}`;
  }
  const member = layout.members.filter((each) => each.offset <= offset).reduce((a, b) => (b.offset > a.offset ? b : a));
  return `.${member.name || layout.members.indexOf(member)}${pathTo(member.layout, offset - member.offset)}`;
}

export function showValue(view: DataView, layout: Layout, offset = 0): string {
  if (layout.kind === "scalar") return showScalar(readScalar(view, layout.scalar, offset), layout.scalar);
  if (layout.kind === "struct") {
    const members = layout.members.map(
      (each, i) => `${each.name || i}: ${showValue(view, each.layout, offset + each.offset)}`,
    );
    return `{ ${members.join(", ")} }`;
  }
  const count = lengthIn(layout, view.byteLength - offset);
  const shown = times(Math.min(count, MOST_ELEMENTS_SHOWN), (i) =>
    showValue(view, layout.element, offset + i * layout.stride),
  );
  return `[${shown.join(", ")}${count > shown.length ? `, … ${count} in all` : ""}]`;
}
