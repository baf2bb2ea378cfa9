/** The JavaScript that writes and reads the bytes of structures. A bundler drops each part that is not used. */
import type { StructInfo, TypeInfo } from "@nanoshade/wgsl";
import { quoted } from "./exports.ts";

/**
 * It is text because each module carries it, so that a shader can be imported from where this package cannot be.
 * A type is `{ put(view, offset, value, path), get(view, offset) }`. One that ends in a runtime-sized array also has
 * `end(value)`, which is how many bytes the value takes.
 */
export const BYTES_RUNTIME = `
function misfit(path, wanted) {
  throw new TypeError(path + " must be " + wanted);
}
function isList(value) {
  return typeof value === "object" && value !== null && typeof value.length === "number";
}
function scalar(access, wanted, fits) {
  const [set, get] = ["set" + access, "get" + access];
  return {
    put(view, at, value, path) {
      if (typeof value !== "number" || (fits && fits(value) !== value)) misfit(path, wanted);
      view[set](at, value, true);
    },
    get: (view, at) => view[get](at, true),
  };
}
const f32 = /* @__PURE__ */ scalar("Float32", "a number");
const i32 = /* @__PURE__ */ scalar("Int32", "an i32", (value) => value | 0);
const u32 = /* @__PURE__ */ scalar("Uint32", "a u32", (value) => value >>> 0);
const f16 = {
  put(view, at, value, path) {
    if (typeof value !== "number") misfit(path, "a number");
    const size = Math.min(Math.abs(value), 65536);
    let biased = 1;
    while (size >= 2 ** (biased - 14)) biased++;
    // Adding 2 ** 52 rounds to the nearest whole number, and a tie to the even one.
    const bits = (biased - 1) * 1024 + (size * 2 ** (25 - biased) + 2 ** 52 - 2 ** 52);
    view.setUint16(at, Number.isNaN(value) ? 0x7e00 : bits | (value < 0 || 1 / value < 0 ? 0x8000 : 0), true);
  },
  get(view, at) {
    const bits = view.getUint16(at, true);
    const [biased, fraction] = [(bits >> 10) & 31, bits & 1023];
    const size = biased === 31 ? (fraction ? NaN : Infinity) : (biased ? 1024 + fraction : 2 * fraction) * 2 ** (biased - 25);
    return bits >> 15 ? -size : size;
  },
};
function list(element, count, stride, mayBeShort) {
  const wanted = "a list" + (count ? " of " + (mayBeShort ? "up to " : "") + count : "");
  return {
    end: count ? undefined : (value) => (isList(value) ? value.length * stride : 0),
    put(view, at, value, path) {
      if (!isList(value) || (count && (mayBeShort ? value.length > count : value.length !== count))) misfit(path, wanted);
      for (let i = 0; i < value.length; i++) element.put(view, at + i * stride, value[i], path + "[]");
    },
    get: (view, at) =>
      Array.from({ length: count || Math.floor((view.byteLength - at) / stride) }, (_, i) => element.get(view, at + i * stride)),
  };
}
function matrix(element, bytes, columns, rows, stride) {
  const nested = list(list(element, rows, bytes), columns, stride);
  return {
    put(view, at, value, path) {
      if (!isList(value) || typeof value[0] !== "number") return nested.put(view, at, value, path);
      // Libraries pad a column of three to four, as WGSL does.
      const step = value.length / columns;
      if (step !== rows && step !== stride / bytes) misfit(path, columns + " columns, or " + columns * rows + " numbers");
      for (let column = 0; column < columns; column++)
        for (let row = 0; row < rows; row++)
          element.put(view, at + column * stride + row * bytes, value[column * step + row], path + "[]");
    },
    get: nested.get,
  };
}
function record(members) {
  const [lastName, lastOffset, last] = members[members.length - 1];
  return {
    members,
    end: last.end && ((value) => lastOffset + last.end(value?.[lastName])),
    put(view, at, value, path) {
      if (typeof value !== "object" || value === null) misfit(path, "an object");
      for (const [name, offset, type] of members) type.put(view, at + offset, value[name], path + "." + name);
    },
    get: (view, at) => Object.fromEntries(members.map(([name, offset, type]) => [name, type.get(view, at + offset)])),
  };
}
function struct(name, size, align, type) {
  const filled = (whole, bytes, value, path) => {
    // WebGPU copies four bytes at a time.
    const view = new DataView(new ArrayBuffer(Math.ceil(bytes / 4) * 4));
    whole.put(view, 0, value, path);
    return view.buffer;
  };
  const viewOf = (bytes, at, needed) => {
    const view = ArrayBuffer.isView(bytes) ? new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new DataView(bytes);
    if (!Number.isInteger(at) || at < 0 || at + needed > view.byteLength)
      throw new RangeError(name + " needs " + needed + " bytes from offset " + at + ", and there are " + view.byteLength + " in all");
    return view;
  };
  const array = list(type, 0, size);
  return {
    size,
    align,
    offsets: Object.fromEntries(type.members),
    write: (value) => filled(type, Math.max(size, type.end?.(value) ?? 0), value, name),
    update(target, values, at = 0) {
      const view = viewOf(target, at, Math.max(size, type.end?.(values) ?? 0));
      for (const [key, value] of Object.entries(values)) {
        const member = type.members.find(([each]) => each === key);
        if (!member) throw new TypeError(name + " has no member '" + key + "'");
        if (value !== undefined) member[2].put(view, at + member[1], value, name + "." + key);
      }
      return target;
    },
    read: (source, at = 0) => type.get(viewOf(source, at, size), at),
    ...(!type.end && {
      writeArray: (values) => filled(array, array.end(values), values, "array<" + name + ">"),
      readArray: (source, at = 0) => array.get(viewOf(source, at, 0), at),
    }),
  };
}`;

/** The structures that a buffer can hold, each after those that it holds. One with a `bool` has no bytes. */
export function structsWithBytes(structs: readonly StructInfo[]): StructInfo[] {
  const byName = new Map(structs.map((struct) => [struct.name, struct]));
  const verdicts = new Map<StructInfo, boolean>();
  const hasBytes = ({ name, kind, element }: Pick<TypeInfo, "name" | "kind" | "element">): boolean => {
    if (kind !== "struct") return element ? hasBytes(element) : name !== "bool";
    const struct = byName.get(name) as StructInfo;
    if (!verdicts.has(struct))
      verdicts.set(
        struct,
        struct.members.every(({ type }) => hasBytes(type)),
      );
    return verdicts.get(struct) === true;
  };
  for (const { name } of structs) hasBytes({ name, kind: "struct" });
  return [...verdicts].flatMap(([struct, verdict]) => (verdict ? struct : []));
}

const call = (callee: string, ...args: (string | number | boolean)[]): string => `${callee}(${args.join(", ")})`;

/** Some minifiers keep what a pure call is given, so the whole expression is put in one. */
const pure = (expression: string): string => `/* @__PURE__ */ (() => ${expression})()`;

/** Declares `struct0`, `struct1` and so on, for what `structsWithBytes` gave. */
export function structDefinitions(structs: readonly StructInfo[]): string[] {
  const positions = new Map(structs.map(({ name }, position) => [name, position]));
  const typeOf = ({ name, kind, element, count = 0, stride = 0 }: TypeInfo): string => {
    if (kind === "struct") return `type${positions.get(name)}`;
    if (!element) return ["f32", "f16", "i32"].find((scalar) => name.includes(scalar)) ?? "u32";
    const scalar = element.element;
    if (kind === "matrix" && scalar)
      return call("matrix", typeOf(scalar), scalar.size, count, element.count ?? 0, stride);
    return call("list", typeOf(element), count, stride || element.size, kind === "array");
  };
  return structs.flatMap(({ name, size, align, members }, i) => {
    const parts = members.map((member) => `[${quoted(member.name)}, ${member.offset}, ${typeOf(member.type)}]`);
    return [
      `const type${i} = ${pure(`record([${parts.join(", ")}])`)};`,
      `const struct${i} = ${pure(call("struct", quoted(name), size, align, `type${i}`))};`,
    ];
  });
}
