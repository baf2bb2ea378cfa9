/**
 * The list with one more item. It may be a new list, or the same one changed. The first `push` to a list makes room for
 * 17 items, while most of a graph's many lists have one or two.
 */
export function pushed<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0], item];
  (list as Item[]).push(item);
  return list;
}
