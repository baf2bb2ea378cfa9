import { expect, test } from "vitest";
import { killingPrograms, rewritten } from "../../../test/support/guarantees.ts";

test.each([false, true])("a kill in a called function is a kill again, of the same kind (optimize: %s)", (optimize) => {
  for (let seed = 0; seed < 6; seed++) {
    const shader = killingPrograms.fixtureOf(seed);
    const [kind] = /OpKill|OpTerminateInvocation/.exec(shader.declarations);
    expect(new Set(rewritten(shader, optimize).match(/OpKill|OpTerminateInvocation|OpDemote\w+/g))).toEqual(
      new Set([kind]),
    );
  }
});
