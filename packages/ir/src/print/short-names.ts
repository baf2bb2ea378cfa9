import { KEYWORDS, RESERVED_WORDS } from "../words.ts";
import { Names } from "./names.ts";

const FIRST = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LATER = `${FIRST}0123456789_`;

/** Every identifier that WGSL allows and `taken` lacks, shortest first. */
export function* shortNames(taken: ReadonlySet<string>): Generator<string, never> {
  for (let number = 0; ; number++) {
    let name = FIRST[number % FIRST.length];
    for (let rest = Math.floor(number / FIRST.length); rest > 0; rest = Math.floor((rest - 1) / LATER.length)) {
      name += LATER[(rest - 1) % LATER.length];
    }
    if (!taken.has(name) && (name.length === 1 || !FORBIDDEN.has(name))) yield name;
  }
}

const FORBIDDEN = new Set([...KEYWORDS, ...RESERVED_WORDS]);

/** What one function declares, and what it uses from outside. */
interface FunctionUsage {
  readonly locals: object[];
  readonly globals: Set<object>;
}

/** Counts how often each name is printed, so that the commonest can be made the shortest. */
export class CountingNames extends Names {
  readonly counts = new Map<object, number>();
  private readonly predeclaredNames = new Set<string>();
  private readonly globals = new Set<object>();
  private readonly functions: FunctionUsage[] = [];
  private nesting = 0;

  override declare(owner: object, wanted: string, mayHide: boolean): string {
    if (this.nesting === 0) this.globals.add(owner);
    else this.functions[this.functions.length - 1].locals.push(owner);
    return super.declare(owner, wanted, mayHide);
  }

  override of(owner: object & { readonly name: string }): string {
    this.note(owner);
    return super.of(owner);
  }

  /** Counts a use of something that may be given a name at module scope. */
  note(owner: object): void {
    this.counts.set(owner, (this.counts.get(owner) ?? 0) + 1);
    if (this.nesting > 0) this.functions[this.functions.length - 1].globals.add(owner);
  }

  override predeclared(name: string): string {
    this.predeclaredNames.add(name);
    return super.predeclared(name);
  }

  override enterScope(): void {
    if (this.nesting++ === 0) this.functions.push({ locals: [], globals: new Set() });
    super.enterScope();
  }

  override leaveScope(): void {
    this.nesting--;
    super.leaveScope();
  }

  /** A name for each declaration, and for `extra`. A local may hide whatever its function does not use. */
  plan(kept: ReadonlyMap<object, string>, extra: readonly object[]): Map<object, string> {
    const plan = new Map(kept);
    const assign = (owners: readonly object[], taken: readonly string[]): void => {
      const names = shortNames(new Set([...this.predeclaredNames, ...taken]));
      const commonestFirst = owners.toSorted((a, b) => (this.counts.get(b) ?? 0) - (this.counts.get(a) ?? 0));
      for (const owner of commonestFirst) plan.set(owner, names.next().value);
    };
    assign(
      [...this.globals, ...extra].filter((owner) => !kept.has(owner)),
      [...kept.values()],
    );
    const atModuleScope = new Map(plan);
    for (const { locals, globals } of this.functions)
      assign(
        locals,
        [...globals].flatMap((owner) => atModuleScope.get(owner) ?? []),
      );
    return plan;
  }
}

export class PlannedNames extends Names {
  private readonly plan: ReadonlyMap<object, string>;

  constructor(hiders: Set<object>, plan: ReadonlyMap<object, string>) {
    super(hiders);
    this.plan = plan;
  }

  override declare(owner: object, wanted: string): string {
    return super.declare(owner, this.plan.get(owner) ?? wanted, true);
  }
}
