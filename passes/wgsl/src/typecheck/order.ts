/**
 * Puts each item after those that it depends on, and otherwise keeps the order given. It uses no recursion, so a
 * chain of any length is fine. `onCycle` is given the items of the first cycle found, and must throw.
 */
export function dependencyOrder<Item>(
  items: readonly Item[],
  dependenciesOf: (item: Item) => readonly Item[],
  onCycle: (cycle: readonly Item[]) => never,
): Item[] {
  const order: Item[] = [];
  const finished = new Map<Item, boolean>();
  const path: { item: Item; dependencies: readonly Item[]; next: number }[] = [];
  const enter = (item: Item): void => {
    const state = finished.get(item);
    if (state === false) onCycle(path.slice(path.findIndex((step) => step.item === item)).map((step) => step.item));
    if (state === true) return;
    finished.set(item, false);
    path.push({ item, dependencies: dependenciesOf(item), next: 0 });
  };
  for (const root of items) {
    enter(root);
    while (path.length > 0) {
      const step = path[path.length - 1];
      if (step.next < step.dependencies.length) enter(step.dependencies[step.next++]);
      else {
        finished.set(step.item, true);
        order.push(step.item);
        path.pop();
      }
    }
  }
  return order;
}
