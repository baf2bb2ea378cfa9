/** What a checker can ask of a run besides its results. A run that asks for none of it pays for none of it. */

/** Which results count as open, besides those of a race, a NaN or an infinity, an absent invocation or a bad view. */
export interface Latitude {
  /**
   * - `exact`: each operation on finite floats has one result, which is ours.
   * - `flushed`: it may also flush a subnormal number to zero.
   * - `accurate`: it may also be as far off as WGSL's accuracy, fusion and reassociation allow.
   * - `half`: as `accurate`, but each f32 may also be held, and computed with, as an f16.
   */
  readonly floats: "exact" | "flushed" | "accurate" | "half";
  readonly outOfBounds: boolean;
  /** Unordered atomics may take effect in any order. */
  readonly atomicOrder: boolean;
}

/** A probed run finds how its invocations share memory. */
export interface Probe {
  /** It also finds the leeway of each result: how far another correct run may be from it. This is slow. */
  readonly latitude?: Latitude;
}

export type SharedSpace = "workgroup" | "storage" | "texture";

/** How invocations used one variable that they can write. */
export interface SharedUse {
  readonly name: string;
  readonly space: SharedSpace;
  /** Describes its first data race. */
  readonly race: string | undefined;
  /** Invocations that nothing ordered used one of its atomics, and one of them wrote. */
  readonly isContended: boolean;
  /** One of those invocations wrote to the atomic after it had used it. */
  readonly isRevisited: boolean;
  /** One of them read the atomic and later overwrote it, which loses any update in between. */
  readonly losesUpdates: boolean;
}

/** What a probed run found. */
export interface Observations {
  readonly shared: readonly SharedUse[];
  /** It has operations on subgroups or quads. */
  readonly cooperates: boolean;
  /** How often an invocation started or went on after waiting. Two runs that agree on it took turns alike. */
  readonly turns: number;
  /** The rest need a `latitude`. An open value decided a branch or an address, or became an integer. */
  readonly isSteered: boolean;
  /** An open value decided whether or where shared memory was accessed. */
  readonly isSharingSteered: boolean;
  /** Arithmetic on finite floats went beyond the largest one. */
  readonly overflows: boolean;
}
