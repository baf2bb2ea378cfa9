import type { Type } from "@nanoshade/ir";
import { constant } from "./constants.ts";
import type { Site } from "./site.ts";

/** An expression that the compiler cannot evaluate, so that any value is allowed. */
export const runtime = (site: Site, type: Type, depth: number): string => site.writeRuntime(site, type, depth);

export function expression(site: Site, type: Type, depth: number): string {
  const { draft } = site;
  return draft.random.chance(0.25) ? constant(draft, type, Math.min(depth, 1), true) : runtime(site, type, depth);
}
