import { expect, test } from "vitest";
import { checkLinkedUpTo } from "../../../test/support/linking.ts";
import { mergeStages } from "./merge-stages.ts";

test("keeps the pixel, with one override for each id", () => {
  checkLinkedUpTo(mergeStages, ({ overrides }) =>
    expect(new Set(overrides.map(({ id }) => id)).size).toBe(overrides.length),
  );
});
