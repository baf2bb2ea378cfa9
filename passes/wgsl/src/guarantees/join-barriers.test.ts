import { expect, test } from "vitest";
import { BARRIER, BUFFER_FENCE, drafted, store } from "../../../../test/support/guarantees.ts";
import { after } from "../../../../test/support/legalize.ts";
import { joinBarriers } from "./join-barriers.ts";

test("joins a barrier with the fences on either side of it, and leaves a fence that stands alone", () => {
  const shader = drafted((draft) => {
    draft.act(`${BUFFER_FENCE}\n${BARRIER}\n${BUFFER_FENCE}`);
    store(draft, 0);
    draft.act(BUFFER_FENCE);
  });
  expect(after(joinBarriers, shader).match(/\w+Barrier/g)).toEqual(["controlBarrier", "memoryBarrier"]);
});
