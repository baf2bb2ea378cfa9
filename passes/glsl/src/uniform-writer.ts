import type { GlslBuffer, GlslUniform } from "./link/program.ts";

/** A number or a boolean, or all the components of a vector, a matrix or an array in one list, column by column. */
export type UniformValue = number | boolean | ArrayLike<number | boolean>;

/** The bytes of a uniform buffer, and a way to set them by name. */
export interface UniformWriter {
  /** Give these to `queue.writeBuffer`. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  /**
   * Sets uniforms, as in `{ time: 2, "lights[1].color": [1, 0, 0] }`. An array can be set from any element on. One that the
   * shader declares and never uses is skipped. Any other name, or a value of the wrong length, is a `TypeError`.
   */
  set(values: Readonly<Record<string, UniformValue>>): void;
}

function write(view: DataView, uniform: GlslUniform, first: number, value: UniformValue): void {
  const { name, type, offset, count, arrayStride, matrixStride, isRowMajor } = uniform;
  const [length = 1, height = length] = (type.match(/\d/g) ?? []).map(Number);
  const [columns, rows] = matrixStride ? [length, height] : [1, length];
  const size = columns * rows;
  const numbers = typeof value === "object" ? Array.from(value ?? []) : [value];
  const fits = arrayStride ? numbers.length > 0 && numbers.length % size === 0 : numbers.length === size;
  if (!fits || numbers.some((each) => typeof each !== "number" && typeof each !== "boolean"))
    throw new TypeError(
      `'${name}' takes ${size === 1 ? "one number" : `${size} numbers`}${arrayStride ? " for each element" : ""}`,
    );
  const [columnStride, rowStride] = isRowMajor ? [4, matrixStride] : [matrixStride, 4];
  // As in WebGL, what reaches past the end of an array is left out.
  for (let i = 0; i < Math.min(numbers.length, (count - first) * size); i++) {
    const element = offset + (first + Math.floor(i / size)) * arrayStride;
    const at = element + Math.floor((i % size) / rows) * columnStride + (i % rows) * rowStride;
    if (type[0] === "b") view.setUint32(at, numbers[i] ? 1 : 0, true);
    else if (type[0] === "i" || type[0] === "u") view.setUint32(at, Number(numbers[i]), true);
    else view.setFloat32(at, Number(numbers[i]), true);
  }
}

/** Makes the bytes for `program.uniformBuffer`, or for one of `program.blocks`. They start as in WebGL, at zero. */
export function uniformWriter({ size, uniforms, unused }: GlslBuffer): UniformWriter {
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  const byName = new Map(uniforms.map((uniform) => [uniform.name, uniform]));
  const set: UniformWriter["set"] = (values) => {
    for (const [name, value] of Object.entries(values)) {
      const [, array = name, index = 0] = /^(.*)\[(\d+)\]$/.exec(name) ?? [];
      const whole = byName.get(name) ?? byName.get(`${name}[0]`);
      const uniform = whole ?? byName.get(`${array}[0]`);
      const first = whole ? 0 : Number(index);
      if (uniform && first < uniform.count) write(view, uniform, first, value);
      else if (!unused.includes(name.replace(/[.[].*/, ""))) throw new TypeError(`the buffer has no uniform '${name}'`);
    }
  };
  if (byName.has("gl_DepthRange.far")) set({ "gl_DepthRange.far": 1, "gl_DepthRange.diff": 1 });
  return { bytes, set };
}
