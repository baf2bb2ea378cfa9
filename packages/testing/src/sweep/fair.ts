/** Orders in which a budget that runs out has still been shared among all kinds. */

export function groupsOf<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** The first of each group, then the second of each, and so on. A group of twice the `cost` gets half the turns. */
export function inTurns<Item>(groups: readonly (readonly Item[])[], cost: (first: Item) => number = () => 1): Item[] {
  return groups
    .flatMap((group) => {
      const each = group.length > 0 ? cost(group[0]) : 0;
      return group.map((item, rank) => ({ item, due: (rank + 1) * each }));
    })
    .sort((a, b) => a.due - b.due)
    .map(({ item }) => item);
}

export function chunksOf<Item>(items: readonly Item[], size: number): Item[][] {
  const chunks: Item[][] = [];
  for (let start = 0; start < items.length; start += size) chunks.push(items.slice(start, start + size));
  return chunks;
}

/** Two parts of whole units, or none if there is only one unit. */
export function halvesOf<Item>(items: readonly Item[], unit = 1): (readonly Item[])[] {
  const middle = Math.floor(items.length / unit / 2) * unit;
  return middle > 0 ? [items.slice(0, middle), items.slice(middle)] : [];
}
