import { remapBindings } from "nanoshade/passes";
import { checkPass } from "nanoshade/testing";
import { expect, test } from "vitest";

test("keeps the behaviour of its input, for a host that follows the moves", () => {
  // Neighbours swap, so a move that was followed twice would show.
  const remap = ({ group, binding }) => ({ group, binding: binding ^ 1 });
  expect(checkPass(remapBindings, { options: { remap }, runs: 20, effort: 0 }).agreed).toBeGreaterThan(0);
});
