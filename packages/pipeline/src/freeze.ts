/** Freezes everything reachable from `root`, so that a pass which writes to its input throws. */
export function deepFreeze(root: unknown): void {
  const pending = [root];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value !== "object" || value === null || Object.isFrozen(value) || ArrayBuffer.isView(value)) continue;
    for (const child of Object.values(Object.freeze(value))) pending.push(child);
  }
}
