import { requireEntryPoints } from "./pipeline-layout.ts";

/** WebGPU's `GPUVertexFormat`. */
export type VertexFormat =
  | `${`${"uint" | "sint" | "unorm" | "snorm"}${8 | 16}` | "float16"}${"" | "x2" | "x4"}`
  | `${"uint" | "sint" | "float"}32${"" | "x2" | "x3" | "x4"}`
  | "unorm10-10-10-2"
  | "unorm8x4-bgra";

/** An input of an entry point. One without a location is built in. */
export interface VertexInput<Name extends string = string> {
  readonly name: Name;
  readonly location?: number;
  readonly type: { readonly name: string };
}

/** What one vertex buffer holds. Give `attributes`, `struct` or both. */
export interface VertexBuffer<Name extends string = string> {
  /** The inputs that it feeds. Without `struct`, they are packed in this order. */
  readonly attributes?: readonly Name[];
  /** It holds an array of this imported structure, whose members feed the inputs of the same names. */
  readonly struct?: { readonly size: number; readonly offsets: Readonly<Record<string, number>> };
  /** The formats that are not the input's own type, such as `{ color: "unorm8x4" }`. */
  readonly formats?: { readonly [Each in Name]?: VertexFormat };
  readonly stepMode?: "vertex" | "instance";
}

/** WebGPU's `GPUVertexBufferLayout`. */
export interface VertexBufferLayout {
  readonly arrayStride: number;
  readonly stepMode: "vertex" | "instance";
  readonly attributes: { readonly shaderLocation: number; readonly offset: number; readonly format: VertexFormat }[];
}

interface Attribute {
  readonly shaderLocation: number;
  readonly format: VertexFormat;
}

type Stage<Name extends string> = { readonly stage: string; readonly inputs: readonly VertexInput<Name>[] };

const FORMAT =
  /^(?:(?:[us](?:int|norm)(?:8|16)|float16)(?:x[24])?|(?:[us]int|float)32(?:x[234])?|unorm10-10-10-2|unorm8x4-bgra)$/;

const roundUp = (multiple: number, bytes: number): number => Math.ceil(bytes / multiple) * multiple;

function formatOf(type: string): VertexFormat {
  const [, count, scalar] = /^(?:vec(\d)<?)?(f16|[fhiu])/.exec(type) ?? [];
  const base = scalar === "f" ? "float32" : scalar === "i" ? "sint32" : scalar === "u" ? "uint32" : "float16";
  // No format has three halves.
  return (count ? `${base}x${base === "float16" && count === "3" ? 4 : count}` : base) as VertexFormat;
}

function sizeOf(format: VertexFormat): number {
  const [bits, count = 1] = (format.match(/\d+/g) ?? []).map(Number);
  return bits === 10 ? 4 : (bits / 8) * count;
}

const kindOf = (format: VertexFormat): string => /^[us]int/.exec(format)?.[0] ?? "float";

/** The inputs of the vertex stages by name, in the order of their locations. */
function attributesOf(entryPoints: readonly Stage<string>[]): Map<string, Attribute> {
  const inputs = entryPoints.flatMap(({ stage, inputs }) => (stage === "vertex" ? inputs : []));
  const found = new Map<string, Attribute>();
  for (const { name, location, type } of inputs.sort((a, b) => (a.location ?? 0) - (b.location ?? 0))) {
    if (location === undefined) continue;
    const attribute = { shaderLocation: location, format: formatOf(type.name) };
    const [knownName, known] = [...found].find(([key, each]) => key === name || each.shaderLocation === location) ?? [];
    if (known && (knownName !== name || known.shaderLocation !== location || known.format !== attribute.format)) {
      throw new TypeError(
        `the input '${name}' at location ${location} differs from '${knownName}' at location ${known.shaderLocation}`,
      );
    }
    found.set(name, attribute);
  }
  return found;
}

function requireKnown(names: readonly string[], known: readonly string[], what: string): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new TypeError(`'${unknown}' is not ${what}: ${known.join(", ") || "there is none"}`);
}

function layoutOf(buffer: VertexBuffer, unfed: Map<string, Attribute>): VertexBufferLayout {
  requireKnown(Object.keys(buffer), ["attributes", "struct", "formats", "stepMode"], "a field of a vertex buffer");
  const { struct, formats = {}, stepMode = "vertex" } = buffer;
  requireKnown([stepMode], ["vertex", "instance"], "a step mode");
  const members = struct && Object.keys(struct.offsets);
  const names = buffer.attributes ?? members?.filter((name) => unfed.has(name));
  if (!names) throw new TypeError("a vertex buffer needs 'attributes' or 'struct'");
  if (members) requireKnown(names, members, "a member of the structure");
  requireKnown(Object.keys(formats), names, "an attribute of this buffer");
  let end = 0;
  const attributes = names.map((name) => {
    requireKnown([name], [...unfed.keys()], "an input that still needs a buffer");
    const { shaderLocation, format: own } = unfed.get(name) as Attribute;
    unfed.delete(name);
    const format = (Object.hasOwn(formats, name) && formats[name]) || own;
    if (!FORMAT.test(format) || kindOf(format) !== kindOf(own))
      throw new TypeError(`the input '${name}' needs a ${kindOf(own)} format, such as ${own}, and not ${format}`);
    const offset = struct?.offsets[name] ?? roundUp(Math.min(4, sizeOf(format)), end);
    end = Math.max(end, offset + sizeOf(format));
    return { shaderLocation, offset, format };
  });
  if (struct && (struct.size % 4 !== 0 || end > struct.size))
    throw new TypeError(
      `a structure of ${struct.size} bytes is no vertex: it must hold its formats, in a multiple of 4`,
    );
  return { arrayStride: struct?.size ?? roundUp(4, end), stepMode, attributes };
}

/**
 * The `buffers` of a render pipeline, for the vertex stages among these entry points. Unless `buffers` says otherwise,
 * one buffer holds every input, packed in the order of their locations. Throws a `TypeError` if an input has no buffer.
 */
export function vertexBufferLayouts<Name extends string>(
  entryPoints: readonly Stage<Name>[],
  buffers?: readonly VertexBuffer<NoInfer<Name>>[],
): VertexBufferLayout[] {
  requireEntryPoints(entryPoints, "vertexBufferLayouts");
  const unfed = attributesOf(entryPoints);
  const all: VertexBuffer[] = unfed.size > 0 ? [{ attributes: [...unfed.keys()] }] : [];
  const layouts = (buffers ?? all).map((buffer) => layoutOf(buffer as VertexBuffer, unfed));
  if (unfed.size > 0) throw new TypeError(`no vertex buffer feeds ${[...unfed.keys()].join(", ")}`);
  return layouts;
}
