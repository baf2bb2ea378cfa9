import { expect, test } from "vitest";
import { buffer, drafted, store } from "../../../test/support/guarantees.ts";
import { after } from "../../../test/support/legalize.ts";
import { narrowAliasedBuffers } from "./narrow-aliased-buffers.ts";

test("two views of a buffer that nothing writes are read-only, and the buffer that is written is not", () => {
  const shader = drafted((draft) => {
    for (const position of [0, 1]) store(draft, position, draft.compute(`OpLoad %uint %${buffer(draft, 1)(position)}`));
  });
  expect(after(narrowAliasedBuffers, shader).match(/var<.*?>/g)).toEqual([
    "var<storage, read_write>",
    "var<storage, read>",
    "var<storage, read>",
  ]);
});
