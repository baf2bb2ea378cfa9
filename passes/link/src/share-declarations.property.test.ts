import { expect, test } from "vitest";
import { checkLinkedUpTo } from "../../../test/support/linking.ts";
import { shareDeclarations } from "./share-declarations.ts";

test("keeps the pixel, with one variable for the buffer", () => {
  checkLinkedUpTo(shareDeclarations, ({ globals }) =>
    expect(globals.filter(({ binding }) => binding === 0)).toHaveLength(1),
  );
});
