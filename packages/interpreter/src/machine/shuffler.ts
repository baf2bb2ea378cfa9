/** The choices of a seeded schedule. */
export class Shuffler {
  /** Schedule 1 is the reverse of the usual order, and the others switch invocations at each shared access. */
  readonly interleaves: boolean;
  private state: number;

  constructor(schedule: number) {
    this.interleaves = schedule > 1;
    this.state = schedule;
  }

  /** Which of `count` things that are ready goes next. */
  pick(count: number): number {
    if (!this.interleaves) return count - 1;
    this.state = (this.state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) % count;
  }

  /** Gives the number to take at each of `count` positions, without a list that could be too large to hold. */
  order(count: number): (position: number) => number {
    const first = this.pick(Math.max(count, 1));
    const isBackwards = this.pick(2) === 1;
    return (position) => (first + (isBackwards ? count - position : position)) % count;
  }
}
