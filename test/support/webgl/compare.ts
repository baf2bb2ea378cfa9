/** Draws one scene with a program in WebGL, and with its translation on Dawn. */
import { isDeepStrictEqual } from "node:util";
import type { GlslProgram, uniformWriter } from "nanoshade/glsl";
import type { Dawn } from "../dawn.ts";
import { Host, type Ported, targetsOf } from "./host.ts";
import {
  BACKGROUND,
  type Introspection,
  imageOf,
  type Picture,
  type Scene,
  SIZE,
  sceneFor,
  type Target,
} from "./scene.ts";
import type { Sources, WebGl } from "./webgl.ts";

/** Two pixels are alike if no channel is further apart than this, of 255. */
export const CHANNEL_TOLERANCE = 2;
/** Two pictures are alike if at most this many of their 1,024 pixels are not. */
export const PIXEL_TOLERANCE = 10;

/** A scene is kept once its picture has this many colours. */
const ENOUGH_COLORS = 16;
const SEEDS = 12;

export interface Comparison {
  /** The colours of WebGL's picture, other than black and the background. */
  readonly colors: number;
  /** The pixels that differ, in the target that has the most. */
  readonly unlike: number;
  readonly detail: string;
}

export interface Painters {
  readonly webgl: WebGl;
  readonly dawn: Dawn;
  readonly uniformWriter: typeof uniformWriter;
}

const pixelsOf = (channels: readonly number[]): number[][] =>
  Array.from({ length: SIZE * SIZE }, (_, i) => channels.slice(4 * i, 4 * i + 4));

const colorsIn = (picture: Picture): number =>
  new Set(
    picture
      .flatMap(pixelsOf)
      .map(String)
      .filter((color) => color !== `${BACKGROUND}` && !color.startsWith("0,0,0,")),
  ).size;

/** Dawn is given the very bytes that WebGL was, so this only adds that the result describes them rightly. */
function requireSameBlocks({ blocks }: GlslProgram, active: Introspection): void {
  for (const { name, members } of active.blocks) {
    const uniforms = blocks.find((block) => block.name === name)?.uniforms;
    for (const member of uniforms ? members : []) {
      const described = uniforms?.find((uniform) => uniform.name === member.name);
      if (!isDeepStrictEqual(described, member))
        throw new Error(`WebGL has ${JSON.stringify(member)}, and the result has ${JSON.stringify(described)}`);
    }
  }
}

/** Draws scenes with the program that was linked last, and keeps the one whose picture has the most colours. */
export async function richestScene(
  webgl: WebGl,
  sceneOf: (seed: number) => Scene,
  targets: readonly Target[],
): Promise<{ scene: Scene; picture: Picture; colors: number }> {
  const tries: { scene: Scene; picture: Picture; colors: number }[] = [];
  for (let seed = 0; seed < SEEDS && tries.every(({ colors }) => colors < ENOUGH_COLORS); seed++) {
    const scene = sceneOf(seed);
    const picture = await webgl.draw(scene, targets);
    tries.push({ scene, picture, colors: colorsIn(picture) });
  }
  return tries.sort((a, b) => b.colors - a.colors)[0];
}

export function differenceOf(dawns: Picture, picture: Picture): Omit<Comparison, "colors"> {
  const differences = dawns.map((channels, target) => {
    const expected = pixelsOf(picture[target]);
    return pixelsOf(channels).flatMap((pixel, i) =>
      pixel.every((channel, c) => Math.abs(channel - expected[i][c]) <= CHANNEL_TOLERANCE)
        ? []
        : [`(${i % SIZE}, ${Math.floor(i / SIZE)}) is ${pixel}, and in WebGL ${expected[i]}`],
    );
  });
  const [worst = []] = differences.sort((a, b) => b.length - a.length);
  return { unlike: worst.length, detail: worst.slice(0, 3).join("\n") };
}

export async function comparePictures(sources: Sources, ported: Ported, painters: Painters): Promise<Comparison> {
  const { webgl, dawn } = painters;
  const active = await webgl.link(sources);
  requireSameBlocks(ported.program, active);
  const { scene, picture, colors } = await richestScene(
    webgl,
    (seed) => sceneFor(active, seed),
    targetsOf(ported.program),
  );
  const host = new Host(dawn.device, painters.uniformWriter);
  try {
    const read = await dawn.checked(() => host.draw(ported, scene, (name, type) => imageOf(name, type, 0)));
    return { colors, ...differenceOf(await read(), picture) };
  } finally {
    host.destroy();
  }
}
