import { expect, test } from "vitest";
import { forRandomPairs, linkedUpTo, pixelOf } from "../../../test/support/linking.ts";
import { keepOnlyStage } from "./keep-only-stage.ts";

test("the stages give the same pixel, each in a module of its own", () => {
  forRandomPairs((pair) => {
    const only = (onlyStage) => linkedUpTo(keepOnlyStage).run(pair, { onlyStage, verify: true }).output;
    expect(pixelOf({ vertex: only("vertex"), fragment: only("fragment") })).toEqual(pixelOf(pair));
  });
});
