function scramble(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return (mixed ^ (mixed >>> 15)) >>> 0;
}

/** A seed for one named part of something, which does not depend on what its other parts are. */
export function seedFor(seed: number, key: string | number): number {
  if (typeof key === "number") return scramble(Math.imul(seed, 0x01000193) + scramble(key + 1));
  let mixed = seed;
  for (let i = 0; i < key.length; i++) mixed = Math.imul(mixed ^ key.charCodeAt(i), 0x01000193);
  return scramble(mixed);
}

/** Choices that depend only on a seed. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = scramble(seed ^ 0x5bd1e995) | 0;
  }

  /** Any 32 bits. */
  word(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return scramble(this.state);
  }

  /** From 0 up to 1, which is left out. */
  fraction(): number {
    return this.word() / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** A position, chosen in proportion to its weight. -1 if all are zero. */
  weighted(weights: readonly number[]): number {
    let total = 0;
    for (let i = 0; i < weights.length; i++) total += weights[i];
    let rest = this.fraction() * total;
    for (let i = 0; i < weights.length; i++) {
      rest -= weights[i];
      if (rest < 0) return i;
    }
    return -1;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let i = result.length - 1; i > 0; i--) {
      const other = this.below(i + 1);
      [result[i], result[other]] = [result[other], result[i]];
    }
    return result;
  }
}

export function times<Item>(count: number, make: (position: number) => Item): Item[] {
  const items: Item[] = [];
  for (let i = 0; i < count; i++) items.push(make(i));
  return items;
}
