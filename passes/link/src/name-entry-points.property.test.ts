import { expect, test } from "vitest";
import { checkLinkedUpTo } from "../../../test/support/linking.ts";
import { nameEntryPoints } from "./name-entry-points.ts";

test("keeps the pixel, under names that differ", () => {
  checkLinkedUpTo(nameEntryPoints, ({ functions }) => expect(new Set(functions.map(({ name }) => name)).size).toBe(2));
});
