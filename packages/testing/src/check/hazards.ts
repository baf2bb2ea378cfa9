/** Faults in how invocations share memory, which show in some order of them if not in the one that was run. */
import type { Observations, SharedUse } from "@nanoshade/interpreter";

/** The same variable before the pass. If it has been renamed, that may be any of its address space. */
function counterparts({ name, space }: SharedUse, { shared }: Observations): SharedUse[] {
  const alike = shared.filter((use) => use.space === space);
  const named = alike.filter((use) => use.name === name);
  return name && named.length > 0 ? named : alike;
}

/** Describes a race or a lost update that only the output has. `original` is slow, and is called only if it has one. */
export function addedHazard(output: Observations, original: () => Observations | undefined): string | undefined {
  const suspects = output.shared.filter(({ race, losesUpdates }) => race || losesUpdates);
  const before = suspects.length > 0 ? original() : undefined;
  // The input might have done the same, had an open value sent it elsewhere.
  if (!before || before.isSharingSteered) return undefined;
  for (const use of suspects) {
    const earlier = counterparts(use, before);
    if (use.race && !earlier.some(({ race }) => race)) return `a data race in ${use.space} memory: ${use.race}`;
    if (use.losesUpdates && !earlier.some(({ race, isRevisited }) => race || isRevisited)) {
      const name = use.name ? `'${use.name}'` : `${use.space} memory`;
      return `a lost update: an invocation reads an atomic in ${name} and then overwrites it, and another may write in between`;
    }
  }
  return undefined;
}
