/** The `buffer` types, which are arrays of opaque bytes, and the rules for viewing them as something else. */
import type { Sym } from "./symbol.ts";
import type { Expression, View } from "./tree/node.ts";
import { arrayOf } from "./types/composite.ts";
import { type ArrayType, type PointerType, Trait, type Type, TypeRecord } from "./types/type.ts";

const byte: Type = new TypeRecord("void", "byte", 1, 1, Trait.HostShareable).as();

/** `unit` is what its size must be a multiple of: 2 in a module that enables f16, and otherwise 4. */
export function bufferOf(size: number | Sym | undefined, unit: number): ArrayType {
  const name = size === undefined ? "buffer" : `buffer<${typeof size === "number" ? size : size.name}>`;
  return Object.assign(arrayOf(byte, size), { name, align: unit });
}

/** Whether a type is a run of bytes, which views give a shape. */
export const isBuffer = (type: Type): type is ArrayType & { readonly element: { readonly name: "byte" } } =>
  type.kind === "array" && type.element === byte;

/** The runtime-sized array that a type is or ends in, and where it starts. */
function runtimeTail(type: Type): { readonly offset: number; readonly stride: number } | undefined {
  const last = type.kind === "struct" ? type.members[type.members.length - 1] : { type, offset: 0 };
  const isOpen = last.type.kind === "array" && last.type.traits & Trait.HasRuntimeArray;
  return isOpen ? { offset: last.offset, stride: (last.type as ArrayType).stride } : undefined;
}

/** The bytes that a value needs, with one element in a runtime-sized array. */
export function minimumSize(type: Type): number {
  const tail = runtimeTail(type);
  return tail ? tail.offset + tail.stride : type.size;
}

const known = (arg: Expression | undefined): number | undefined =>
  arg?.kind === "constant" ? (arg.op.value as number) : undefined;

/** The bytes that a view needs its buffer to have, as far as its operands are known. */
export function bytesNeeded({ type, args }: View): number {
  return (known(args[1]) ?? 0) + Math.max(known(args[2]) ?? 0, minimumSize((type as PointerType).element));
}

/** What is wrong with the constant operands of a view, if anything is. */
export function brokenView(view: View): string | undefined {
  if (view.args.length === 1) return undefined;
  const viewed = (view.type as PointerType).element;
  const buffer = (view.args[0].type as PointerType).element as ArrayType;
  const [offset = 0, size] = [known(view.args[1]), known(view.args[2])];
  if (offset < 0 || offset % viewed.align !== 0)
    return `the offset of ${viewed.name} must be 0 or a positive multiple of ${viewed.align}`;
  const tail = runtimeTail(viewed);
  if (tail && size !== undefined && (size < minimumSize(viewed) || (size - tail.offset) % tail.stride !== 0)) {
    return `the size of ${viewed.name} must be ${tail.offset} plus a positive multiple of ${tail.stride}`;
  }
  const needed = bytesNeeded(view);
  return buffer.count > 0 && needed > buffer.count
    ? `this view needs ${needed} bytes, which is more than ${buffer.name} has`
    : undefined;
}
