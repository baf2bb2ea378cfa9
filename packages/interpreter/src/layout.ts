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
}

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
  for (const { offset, layout } of members) {
    end = Math.max(end, offset + layout.size);
    scalars += layout.scalars;
  }
  return { kind: "struct", members, size: size ?? end, scalars };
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
  if (layout.kind === "scalar") visit(layout.scalar, offset);
  else if (layout.kind === "struct") {
    for (const member of layout.members) forEachScalar(member.layout, byteLength, visit, offset + member.offset);
  } else {
    const count = lengthIn(layout, byteLength - offset);
    for (let i = 0; i < count; i++) forEachScalar(layout.element, byteLength, visit, offset + i * layout.stride);
  }
}
