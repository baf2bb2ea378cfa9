/** The types that the declarations of an imported shader are made of. */
import type { Stage } from "@nanoshade/ir";
import type { PipelineLayout } from "./pipeline-layout.ts";
import type { VertexInput } from "./vertex-buffers.ts";

/** An entry point of an imported shader. `pipelineLayout` and `vertexBufferLayouts` take lists of these. */
export interface EntryPoint<Name extends string = string, Kind = Stage, Input extends string = string>
  extends PipelineLayout {
  readonly name: Name;
  readonly stage: Kind;
  /** What a vertex shader takes from buffers. It is empty for the other stages. */
  readonly inputs: readonly VertexInput<Input>[];
}

type TypedArray = ArrayBufferView & ArrayLike<number>;

/** What a writer takes for a value. A list of numbers can be a typed array, and a matrix can be one flat list. */
export type Writable<Value> = Value extends number
  ? number
  : Value extends number[]
    ? Readonly<Value> | TypedArray
    : Value extends [number[], ...number[][]]
      ? { readonly [Column in keyof Value]: Writable<Value[Column]> } | ArrayLike<number>
      : { readonly [Part in keyof Value]: Writable<Value[Part]> };

type Bytes = ArrayBufferLike | ArrayBufferView;

/** Writes and reads the bytes of a structure. A value that does not fit is a `TypeError`, and too few bytes a `RangeError`. */
export interface Struct<Value> {
  /** In bytes, with one element in a runtime-sized array. */
  readonly size: number;
  readonly align: number;
  readonly offsets: { readonly [Member in keyof Value]: number };
  /** Gives new bytes that hold the value. An array may be shorter than its type, and the rest is then zero. */
  write(value: Writable<Value>): ArrayBuffer;
  /** Sets some members in bytes that exist, and leaves the others as they are. */
  update<Target extends Bytes>(target: Target, members: Partial<Writable<Value>>, byteOffset?: number): Target;
  /** A runtime-sized array gets as many elements as there are bytes for. */
  read(source: Bytes, byteOffset?: number): Value;
}

/** A structure with no runtime-sized array, which can itself be the element of one. */
export interface SizedStruct<Value> extends Struct<Value> {
  writeArray(values: readonly Writable<Value>[]): ArrayBuffer;
  readArray(source: Bytes, byteOffset?: number): Value[];
}
