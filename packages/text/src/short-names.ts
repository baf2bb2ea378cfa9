import { type NameRule, Names } from "./names.ts";

const FIRST = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LATER = `${FIRST}0123456789_`;

/** The shortest identifiers that a language allows and that are not taken. */
export function shortNames(count: number, rule: NameRule, isTaken?: (name: string) => boolean): string[] {
  const names: string[] = [];
  for (let number = 0; names.length < count; number++) {
    let name = FIRST[number % FIRST.length];
    for (let rest = Math.floor(number / FIRST.length); rest > 0; rest = Math.floor((rest - 1) / LATER.length)) {
      name += LATER[(rest - 1) % LATER.length];
    }
    if (!isTaken?.(name) && rule.legalName(name) === name) names.push(name);
  }
  return names;
}

/** Declarations that can share a name, because no two are in scope at once. */
type Namesakes = object[];

interface FunctionUsage {
  /** Its locals, by how many others were in scope when each was declared. */
  readonly locals: Namesakes[];
  /** All that it names, whether declared in it or at module scope. */
  readonly named: Set<object>;
}

/** Counts how often each name is printed, so that the commonest can be made the shortest. */
export class CountingNames extends Names {
  private readonly counts = new Map<object, number>();
  private readonly predeclaredNames = new Set<string>();
  private readonly globals: object[] = [];
  private readonly functions: FunctionUsage[] = [];
  /** The function that is being printed. */
  private current: FunctionUsage | undefined;
  private localsInScope = 0;
  /** For each open scope, how many locals were in scope before it. */
  private readonly scopeStarts: number[] = [];

  override declare(owner: object, wanted: string, mayHide: boolean): string {
    if (!this.current) this.globals.push(owner);
    else if (!this.current.locals[this.localsInScope++]?.push(owner)) this.current.locals.push([owner]);
    return super.declare(owner, wanted, mayHide);
  }

  override of(owner: object & { readonly name: string }): string {
    this.countUse(owner);
    return super.of(owner);
  }

  override predeclared(name: string): string {
    this.predeclaredNames.add(name);
    return super.predeclared(name);
  }

  override enterScope(): void {
    if (!this.current) {
      this.current = { locals: [], named: new Set() };
      this.functions.push(this.current);
    }
    this.scopeStarts.push(this.localsInScope);
    super.enterScope();
  }

  override leaveScope(): void {
    this.localsInScope = this.scopeStarts.pop() ?? 0;
    if (this.scopeStarts.length === 0) this.current = undefined;
    super.leaveScope();
  }

  countUse(owner: object): void {
    this.counts.set(owner, this.usesOf(owner) + 1);
    this.current?.named.add(owner);
  }

  usesOf(owner: object): number {
    return this.counts.get(owner) ?? 0;
  }

  /** A name for each declaration, and for the `added` ones. A local may hide whatever its function does not use. */
  plan(kept: ReadonlyMap<object, string>, added: readonly object[]): Map<object, string> {
    const renamed = [...this.globals, ...added].filter((owner) => !kept.has(owner)).map((owner) => [owner]);
    const atModuleScope = new Map([...kept, ...this.share(renamed, new Set(kept.values()))]);
    const plan = new Map(atModuleScope);
    for (const { locals, named } of this.functions) {
      const needed = new Set([...named].map((owner) => atModuleScope.get(owner)));
      for (const owner of locals.flat()) needed.add(kept.get(owner));
      const free = locals.filter((owners) => !owners.every((owner) => kept.has(owner)));
      for (const [owner, name] of this.share(free, needed)) plan.set(owner, kept.get(owner) ?? name);
    }
    return plan;
  }

  /** Shares out the names that are free, the shortest to the most used. */
  private share(groups: readonly Namesakes[], taken: ReadonlySet<string | undefined>): [object, string][] {
    const names = shortNames(groups.length, this.rule, (name) => taken.has(name) || this.predeclaredNames.has(name));
    return groups
      .map((owners) => ({ owners, uses: owners.reduce((sum, owner) => sum + 1 + this.usesOf(owner), 0) }))
      .sort((a, b) => b.uses - a.uses)
      .flatMap(({ owners }, rank) => owners.map((owner): [object, string] => [owner, names[rank]]));
  }
}

/** Gives each declaration the name that was planned for it. */
export class PlannedNames extends Names {
  private readonly plan: ReadonlyMap<object, string>;

  constructor(rule: NameRule, hiders: Set<object>, plan: ReadonlyMap<object, string>) {
    super(rule, hiders);
    this.plan = plan;
  }

  override declare(owner: object, wanted: string): string {
    return super.declare(owner, this.plan.get(owner) ?? wanted, true);
  }
}
