import type { Random } from "../random.ts";

/** Tries positions, by weight, until `write` gives a text for one. It uses up `weights`. */
export function firstWritten(
  random: Random,
  weights: number[],
  write: (position: number) => string | undefined,
): string | undefined {
  for (let chosen = random.weighted(weights); chosen >= 0; chosen = random.weighted(weights)) {
    const text = write(chosen);
    if (text !== undefined) return text;
    weights[chosen] = 0;
  }
  return undefined;
}

/** A way to write something, which gives nothing where it does not apply. */
export type Way = readonly [weight: number, write: () => string | undefined];

export const someWay = (random: Random, ways: readonly Way[]): string | undefined =>
  firstWritten(
    random,
    ways.map(([weight]) => weight),
    (chosen) => ways[chosen][1](),
  );
