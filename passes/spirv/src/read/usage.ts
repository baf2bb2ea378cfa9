import type { Table } from "./annotations.ts";

/** What is done with a resource. WGSL needs it in the resource's type, while SPIR-V may leave it unsaid. */
export const Use = { Compare: 1, Read: 2, Write: 4 } as const;

const ACCESS = Use.Read | Use.Write;

/** Infers how textures and buffers are used, also through the parameters of functions. */
export class Usage {
  /** The variable or parameter that an image, or a pointer into a buffer, comes from. */
  private readonly roots: Table;
  private readonly uses = new Map<number, number>();
  /** For a root, the parameters that it is passed as, and for a parameter, the roots that it is given. */
  private readonly passedAs = new Map<number, number[]>();
  private readonly given = new Map<number, number[]>();

  /** `roots` has a zero for each id. */
  constructor(roots: Table) {
    this.roots = roots;
  }

  declare(root: number): void {
    this.roots[root] = root;
  }

  derive(id: number, from: number): void {
    this.roots[id] = this.roots[from];
  }

  note(id: number, use: number): void {
    const root = this.roots[id];
    if (root) this.uses.set(root, this.of(root) | use);
  }

  pass(argument: number, parameter: number): void {
    const root = this.roots[argument];
    if (!root) return;
    link(this.passedAs, root, parameter);
    link(this.given, parameter, root);
  }

  of(root: number): number {
    return this.uses.get(root) ?? 0;
  }

  /**
   * An argument and its parameter must have one access mode. Comparison spreads only to callers, since a function that
   * merely samples may be given a depth texture by one and a colour texture by another.
   */
  propagate(): void {
    const changed = [...this.uses.keys()];
    const spread = (targets: readonly number[] | undefined, use: number): void => {
      for (const target of targets ?? []) {
        if ((use & ~this.of(target)) === 0) continue;
        this.uses.set(target, this.of(target) | use);
        changed.push(target);
      }
    };
    for (const root of changed) {
      spread(this.given.get(root), this.of(root));
      spread(this.passedAs.get(root), this.of(root) & ACCESS);
    }
  }
}

/** Adds a number to the list that a key has. */
export function link(links: Map<number, number[]>, from: number, to: number): void {
  const known = links.get(from);
  if (known) known.push(to);
  else links.set(from, [to]);
}
