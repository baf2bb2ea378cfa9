/** What a run leaves behind, and how two runs are compared. */
import {
  bytesOf,
  CLEAR_COLOR,
  CLEAR_DEPTH,
  type Drawn,
  encodeTexels,
  type Resources,
  type Written,
} from "../support/driver-job.ts";
import { PUT_STRIDE, PutBinding, UNWRITTEN } from "./resources.ts";

const DIFFERENCES_SHOWN = 3;

interface Part {
  readonly name: string;
  readonly isFloat: boolean;
  readonly words: Uint32Array;
  /** How many words each invocation or pixel has, if they are divided so. */
  readonly stride?: number;
}

export type Observed = readonly Part[];

const wordsOf = (view: ArrayBufferView): Uint32Array => new Uint32Array(bytesOf(view).slice().buffer);
const floatOf = (word: number): number => new Float32Array(Uint32Array.of(word).buffer)[0];
const storageTextures = ({ textures = [] }: Resources): NonNullable<Resources["textures"]> =>
  textures.filter(({ usage }) => usage === "storage");

/** Buffers that a translation added come last, and are left out. */
export function observe(resources: Resources, result: Written | Drawn): Observed {
  const buffers = resources.buffers.map(({ binding }, index): Part => {
    const [kind] = Object.entries(PutBinding).find(([, each]) => each === binding) ?? [];
    const name = kind ? `put ${kind}` : `buffer ${binding}`;
    return {
      name,
      isFloat: kind === "floats",
      words: wordsOf(result.buffers[index]),
      stride: kind ? PUT_STRIDE : undefined,
    };
  });
  const images = storageTextures(resources).map(({ binding }, index) => ({
    name: `image ${binding}`,
    isFloat: false,
    words: wordsOf(result.textures[index]),
  }));
  if (!("color" in result)) return [...buffers, ...images];
  const color = { name: "colour", isFloat: true, words: wordsOf(result.color), stride: 4 };
  return [...buffers, ...images, color, { name: "depth", isFloat: true, words: wordsOf(result.depth) }];
}

/** What the resources hold now. */
export const contentsOf = (resources: Resources): Written => ({
  buffers: resources.buffers.map(({ data }) => data),
  textures: storageTextures(resources).map(({ format, levels }) => encodeTexels(format, levels[0])),
});

function agree(expected: number, actual: number, tolerance: number | undefined): boolean {
  const [a, b] = [floatOf(expected), floatOf(actual)];
  if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) && Number.isNaN(b);
  return tolerance !== undefined && Number.isFinite(a) && Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(a));
}

function format(word: number, isFloat: boolean): string {
  if (word === UNWRITTEN) return "nothing";
  if (!isFloat) return `0x${word.toString(16)}`;
  return Object.is(floatOf(word), -0) ? "-0" : `${floatOf(word)}`;
}

/** The first few places that differ, with one invocation for each position in the stride. */
export function findDifferences(expected: Observed, actual: Observed, tolerance?: number): string[] {
  return expected.flatMap(({ name, isFloat, words, stride }, part) => {
    const found = new Map<number, string>();
    for (const [index, word] of words.entries()) {
      const other = actual[part].words[index];
      const position = stride ? index % stride : index;
      if (word === other || (isFloat && agree(word, other, tolerance)) || found.has(position)) continue;
      const where = stride ? `${name} [${position}] of n = ${Math.floor(index / stride)}` : `${name} [${index}]`;
      found.set(position, `${where} is ${format(other, isFloat)}, not ${format(word, isFloat)}`);
    }
    return [...found.values()].slice(0, DIFFERENCES_SHOWN);
  });
}

/** Throws if comparing with this result of an original would show nothing, or would depend on a race. */
export function requireTelling(resources: Resources, result: Written | Drawn): void {
  const picture = "color" in result && {
    color: result.color.map((_, index) => CLEAR_COLOR[index % 4]),
    depth: result.depth.map(() => CLEAR_DEPTH),
  };
  const after = observe(resources, result);
  if (findDifferences(observe(resources, { ...contentsOf(resources), ...picture }), after).length === 0) {
    throw new Error("the original changes nothing");
  }
  const isFull = ({ words, stride }: Part): boolean =>
    stride === PUT_STRIDE && words.some((word, index) => index % stride === stride - 1 && word !== UNWRITTEN);
  if (after.some(isFull)) throw new Error(`an invocation puts ${PUT_STRIDE} values or more`);
}
