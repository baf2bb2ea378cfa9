/** Makes up the inputs of a WebGL program from what WebGL says of it, so that it is likely to draw something. */

export const SIZE = 32;
export const VERTICES = 6;
export const BACKGROUND = [51, 102, 153, 204];

export interface ActiveVariable {
  readonly name: string;
  /** As GLSL spells it. */
  readonly type: string;
  readonly count: number;
}

export interface ActiveMember extends ActiveVariable {
  readonly offset: number;
  readonly arrayStride: number;
  readonly matrixStride: number;
  readonly isRowMajor: boolean;
}

export interface Introspection {
  readonly attributes: readonly ActiveVariable[];
  readonly uniforms: readonly ActiveVariable[];
  readonly blocks: readonly { readonly name: string; readonly size: number; readonly members: ActiveMember[] }[];
}

export type ScalarKind = "float" | "int" | "uint" | "bool";

export interface Image {
  readonly dimension: "2d" | "3d" | "2d-array" | "cube";
  readonly kind: ScalarKind | "depth";
  /** Each texel is four bytes, or one depth of 16 bits. */
  /** Unless given, floats and depths are filtered, and depths are compared. */
  readonly sampler?: { readonly filters: boolean; readonly compares: boolean };
  readonly levels: readonly { readonly size: number; readonly layers: number; readonly texels: number[] }[];
}

export interface Scene {
  readonly attributes: Record<string, number[]>;
  readonly uniforms: Record<string, number[]>;
  readonly blocks: Record<string, number[]>;
  readonly textures: Record<string, Image>;
  readonly isClockwise?: boolean;
  /** A flat value comes from the first vertex of its triangle. */
  readonly takesFirstVertex?: boolean;
}

export interface Target {
  readonly location: number;
  readonly kind: ScalarKind;
}

/** The channels of each target, row by row from the bottom. */
export type Picture = number[][];

export const kindOf = (type: string): ScalarKind =>
  type[0] === "i" ? "int" : type[0] === "u" ? "uint" : type[0] === "b" ? "bool" : "float";

export function shapeOf(type: string): { columns: number; rows: number } {
  const [first = 1, second = first] = (type.replace(/\[.*/, "").match(/\d/g) ?? []).map(Number);
  return type.startsWith("mat") ? { columns: first, rows: second } : { columns: 1, rows: first };
}

type Random = () => number;

/** By name, so that a value does not depend on what else a compiler finds to be active. */
function randomFor(name: string, seed: number): Random {
  let state = [...name].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), seed + 2166136261);
  return () => {
    state = Math.imul(state ^ (state >>> 15), 2246822519) + 0x9e3779b9;
    return ((state ^ (state >>> 13)) >>> 20) / 4096;
  };
}

/** What one seed saturates or clips away, another may not. */
const RANGES = [
  [0.125, 1],
  [0.02, 0.4],
  [-0.5, 1],
  [0.5, 4],
];

function elementOf({ name, type }: ActiveVariable, random: Random, [least, most]: readonly number[]): number[] {
  const { columns, rows } = shapeOf(type);
  const kind = kindOf(type);
  const ownColumn = /[wW]orld([0-3])$/.exec(name)?.[1];
  return Array.from({ length: columns * rows }, (_, i) => {
    if (kind !== "float") return Math.floor(random() * 2) + +(kind !== "bool");
    if (columns > 1 || ownColumn) return +(i % rows === +(ownColumn ?? Math.floor(i / rows))) + (random() - 0.5) / 8;
    if (/ind(ex|ices)/i.test(name)) return Math.floor(random() * 2);
    if (/weights?$/i.test(name)) return 0.2 + random() / 8;
    if (/(resolution|textureInfo)$/i.test(name)) return SIZE;
    return least + random() * (most - least);
  });
}

const valuesOf = (variable: ActiveVariable, count: number, seed: number): number[] => {
  const random = randomFor(variable.name, seed);
  const range = seed < RANGES.length ? seed : Math.floor(random() * RANGES.length);
  return Array.from({ length: count }, () => elementOf(variable, random, RANGES[range % RANGES.length])).flat();
};

/**
 * Two triangles that wind opposite ways and pass through each other, partly nearer than WebGPU would allow. Their areas are
 * powers of two, so interpolation need not round, which the usual hashes would magnify. No edge meets a pixel's centre.
 */
const CORNERS = [
  [-1, -1, -0.625, 1],
  [1, -1, 0.25, 1],
  [-0.5, 1, 0.125, 1],
  [-1, 1, 0.375, 1],
  [1, 1, -0.3125, 1],
  [0.5, -1, -0.1875, 1],
];

export function imageOf(name: string, type: string, seed: number): Image {
  const dimension = /3D/.test(type) ? "3d" : /Cube/.test(type) ? "cube" : /Array/.test(type) ? "2d-array" : "2d";
  const kind = /Shadow/.test(type) ? "depth" : kindOf(type);
  const random = randomFor(name, seed);
  const range = { depth: 65_536, float: 256, uint: 128, int: 128, bool: 0 }[kind];
  const levels = (kind === "depth" ? [8] : [8, 4, 2, 1]).map((size) => {
    const layers = { "2d": 1, "3d": size, "2d-array": 4, cube: 6 }[dimension];
    const length = size * size * layers * (kind === "depth" ? 1 : 4);
    return { size, layers, texels: Array.from({ length }, () => Math.floor((0.25 + random() * 0.75) * range)) };
  });
  return { dimension, kind, levels };
}

function bytesOf({ size, members }: Introspection["blocks"][number], seed: number): number[] {
  const view = new DataView(new ArrayBuffer(size));
  for (const member of members) {
    const { columns, rows } = shapeOf(member.type);
    for (const [i, value] of valuesOf(member, member.count, seed).entries()) {
      const [element, column, row] = [Math.floor(i / columns / rows), Math.floor(i / rows) % columns, i % rows];
      const [major, minor] = member.isRowMajor ? [row, column] : [column, row];
      const at = member.offset + element * member.arrayStride + major * member.matrixStride + minor * 4;
      if (kindOf(member.type) === "float") view.setFloat32(at, value, true);
      else view.setInt32(at, value, true);
    }
  }
  return [...new Uint8Array(view.buffer)];
}

export function sceneFor({ attributes, uniforms, blocks }: Introspection, seed: number): Scene {
  const scene: Scene = { attributes: {}, uniforms: {}, blocks: {}, textures: {} };
  const position = attributes.find(({ name }) => /^(a_?)?pos(ition)?$/i.test(name)) ?? attributes[0];
  for (const attribute of attributes) {
    const { columns, rows } = shapeOf(attribute.type);
    const isPosition = attribute === position && columns === 1 && kindOf(attribute.type) === "float";
    const corners = CORNERS.flatMap((corner) => corner.slice(0, rows));
    scene.attributes[attribute.name] = isPosition ? corners : valuesOf(attribute, VERTICES, seed);
  }
  for (const uniform of uniforms) {
    const { name, type, count } = uniform;
    if (!type.includes("sampler")) scene.uniforms[name] = valuesOf(uniform, count, seed);
    for (let i = 0; i < count && type.includes("sampler"); i++) {
      const element = name.replace(/\[0\]$/, `[${i}]`);
      scene.textures[element] = imageOf(element, type, seed);
    }
  }
  for (const block of blocks) scene.blocks[block.name] = bytesOf(block, seed);
  return scene;
}
