import { expect, test } from "vitest";
import { forRandomPairs, linkedUpTo, pixelOf } from "../../../../test/support/linking.ts";
import { readStages } from "./read-stages.ts";

test("keeps the pixel", () => {
  forRandomPairs((pair) => {
    expect(pixelOf(linkedUpTo(readStages).run(pair, { verify: true }).output)).toEqual(pixelOf(pair));
  });
});
