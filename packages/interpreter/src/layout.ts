/** Where the scalars of a value lie in memory. Tree and Graph work this out from types, and SPIR-V from decorations. */

export type ScalarName = "bool" | "i32" | "u32" | "f32" | "f16";

interface Extent {
  /** In bytes. An array of unknown length counts as one element. */
  readonly size: number;
  /** How many scalars it holds. An array of unknown length counts as none. */
  readonly scalars: number;
}

export interface ScalarLayout extends Extent {
  readonly kind: "scalar";
  readonly scalar: ScalarName;
}

/** A matrix is a list of columns. If it is row-major, they interleave. */
export interface ListLayout extends Extent {
  readonly kind: "vector" | "matrix" | "array";
  readonly element: Layout;
  /** 0 if the array fills the rest of its buffer. */
  readonly count: number;
  readonly stride: number;
}

export interface MemberLayout {
  readonly name: string;
  readonly offset: number;
  readonly layout: Layout;
}

export interface StructLayout extends Extent {
  readonly kind: "struct";
  readonly members: readonly MemberLayout[];
  /** For each member, how many scalars come before it. */
  readonly positions: readonly number[];
}

/** Where the parts of a value lie in its bytes. */
export type Layout = ScalarLayout | ListLayout | StructLayout;

export const SCALAR_LAYOUTS: Readonly<Record<ScalarName, ScalarLayout>> = {
  bool: { kind: "scalar", scalar: "bool", size: 4, scalars: 1 },
  i32: { kind: "scalar", scalar: "i32", size: 4, scalars: 1 },
  u32: { kind: "scalar", scalar: "u32", size: 4, scalars: 1 },
  f32: { kind: "scalar", scalar: "f32", size: 4, scalars: 1 },
  f16: { kind: "scalar", scalar: "f16", size: 2, scalars: 1 },
};

/** Without `size`, it ends where its last element does. */
export function listLayout(
  kind: ListLayout["kind"],
  element: Layout,
  count: number,
  stride: number,
  size = Math.max(count - 1, 0) * stride + element.size,
): ListLayout {
  return { kind, element, count, stride, size, scalars: count * element.scalars };
}

/** Without `size`, it ends where its last member does. */
export function structLayout(members: readonly MemberLayout[], size?: number): StructLayout {
  let end = 0;
  let scalars = 0;
  const positions: number[] = [];
  for (const { offset, layout } of members) {
    positions.push(scalars);
    end = Math.max(end, offset + layout.size);
    scalars += layout.scalars;
  }
  return { kind: "struct", members, positions, size: size ?? end, scalars };
}

/** A vector with no gaps, or the scalar itself if `count` is 1. */
export function numbersLayout(scalar: ScalarName, count: number): Layout {
  const element = SCALAR_LAYOUTS[scalar];
  return count === 1 ? element : listLayout("vector", element, count, element.size);
}

/** The first scalar: for a vector or a matrix, the only kind that it has. */
export function scalarIn(layout: Layout): ScalarName {
  if (layout.kind === "scalar") return layout.scalar;
  return scalarIn(layout.kind === "struct" ? layout.members[0].layout : layout.element);
}

/** The kind of each of its scalars, in order. */
export function scalarsIn(layout: Layout): ScalarName[] {
  const scalars: ScalarName[] = [];
  forEachScalar(layout, 0, (scalar) => scalars.push(scalar));
  return scalars;
}

export function partLayout(layout: Layout, index: number): Layout {
  return layout.kind === "struct" ? layout.members[index].layout : (layout as ListLayout).element;
}

/** How many scalars come before a member, element, column or component. */
export function partPosition(layout: Layout, index: number): number {
  return layout.kind === "struct" ? layout.positions[index] : index * (layout as ListLayout).element.scalars;
}

/** The least size of a buffer that holds it, and what each further element of its runtime-sized array adds. */
export function bufferSizes(layout: Layout): { minimumSize: number; stride: number } {
  let last = layout;
  let offset = 0;
  while (last.kind === "struct" && last.members.length > 0) {
    const member = last.members[last.members.length - 1];
    offset += member.offset;
    last = member.layout;
  }
  const stride = last.kind === "array" && last.count === 0 ? last.stride : 0;
  return { minimumSize: Math.max(layout.size, stride && offset + stride), stride };
}

/** How many elements an array has, if it starts `available` bytes before the end of its buffer. */
export function lengthIn({ count, stride }: ListLayout, available: number): number {
  return count || Math.floor(available / stride);
}

/** Visits each scalar of a value that starts at `offset`, in a buffer of `byteLength` bytes. */
export function forEachScalar(
  layout: Layout,
  byteLength: number,
  visit: (scalar: ScalarName, offset: number) => void,
  offset = 0,
): void {
  if (layout.size === 0) return;
  if (layout.kind === "scalar") visit(layout.scalar, offset);
  else if (layout.kind === "struct") {
    for (const member of layout.members) forEachScalar(member.layout, byteLength, visit, offset + member.offset);
  } else {
    const count = lengthIn(layout, byteLength - offset);
    for (let i = 0; i < count; i++) forEachScalar(layout.element, byteLength, visit, offset + i * layout.stride);
  }
}
