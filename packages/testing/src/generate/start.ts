import type { Draft } from "./draft.ts";
import { writeRuntime } from "./expressions.ts";
import type { Routine, Site } from "./site.ts";

/** The site at the start of a function. */
export function startOf(draft: Draft, routine: Pick<Routine, "launch" | "forbidden" | "leave">): Site {
  const { launch, forbidden, leave } = routine;
  return {
    draft,
    writeRuntime,
    routine: { launch, forbidden, leave, touched: new Set(), cost: 0, collective: false, diverged: false },
    uniform: launch !== undefined && launch.stage !== "vertex",
    needsUniform: false,
    inUniformLoop: false,
    canBreak: false,
    canContinue: false,
    canReturn: true,
    canShadow: true,
    nesting: 0,
    trips: 1,
  };
}
