import type { FunctionHeader, Module, StructType, Sym } from "@nanoshade/ir";
import { NO_SPAN } from "@nanoshade/pipeline";

/** What a language allows of names. */
export interface NameRule {
  /** The name itself if the language allows it, and otherwise one like it that it does. */
  legalName(wanted: string): string;
  /** Whether a declaration may have the name of one in an outer scope, from the end of its own initializer onwards. */
  readonly allowsShadowing: boolean;
}

interface Entry {
  readonly name: string;
  readonly owner: object;
  readonly depth: number;
  /** The declaration of the same name that this one hides. */
  readonly hidden: Entry | undefined;
  inScope: boolean;
  /** Whether another declaration has ever hidden it. */
  wasHidden: boolean;
}

/**
 * Chooses the printed names of declarations. Each keeps the name it asks for, unless that would hide something that
 * is used within its scope. That only shows later, so it goes into `hiders`, and the module is printed again.
 */
export class Names {
  readonly rule: NameRule;
  private readonly hiders: Set<object>;
  private readonly byOwner = new Map<object, Entry>();
  private readonly visible = new Map<string, Entry | undefined>();
  private readonly suffixes = new Map<string, number>();
  private readonly members = new Map<StructType, readonly string[]>();
  private readonly declared: Entry[] = [];
  private depth = 0;

  /** `hiders` holds the declarations that earlier attempts found to need another name. */
  constructor(rule: NameRule, hiders: Set<object> = new Set()) {
    this.rule = rule;
    this.hiders = hiders;
  }

  /** Names a symbol or a structure in the current scope. With `mayHide` it may shadow, if the language allows that. */
  declare(owner: object, wanted: string, mayHide: boolean): string {
    let name = this.rule.legalName(wanted);
    let hidden = this.visible.get(name);
    const clashes = hidden && (!mayHide || hidden.depth === this.depth || !this.rule.allowsShadowing);
    if (clashes || (this.hiders.size > 0 && this.hiders.has(owner))) {
      name = this.numbered(name);
      hidden = undefined;
    }
    const entry = { name, owner, depth: this.depth, hidden, inScope: true, wasHidden: false };
    if (hidden) hidden.wasHidden = true;
    this.byOwner.set(owner, entry);
    this.visible.set(name, entry);
    this.declared.push(entry);
    return name;
  }

  /** Names a parameter or a local. Only the author's own names may shadow, as they did in the source. */
  declareLocal(symbol: Sym): string {
    return this.declare(symbol, symbol.name, symbol.span !== NO_SPAN);
  }

  /** Whether something has been declared, in a scope that is still open. */
  isInScope(owner: object): boolean {
    return this.byOwner.get(owner)?.inScope === true;
  }

  /** Whether a name means a declaration at module scope here. */
  isAtModuleScope(name: string): boolean {
    return this.visible.get(name)?.depth === 0;
  }

  /** The name of a declaration, at a place where it is used. */
  of(owner: object & { readonly name: string }): string {
    const entry = this.byOwner.get(owner);
    // Only a broken program lacks the declaration. It is still printed, to help find the fault.
    if (!entry?.inScope) return entry?.name ?? owner.name;
    if (entry.wasHidden) this.uncover(entry.name, entry);
    return entry.name;
  }

  /** The name of a member, which is legal and differs from the others of its structure. */
  ofMember(struct: StructType, position: number): string {
    let names = this.members.get(struct);
    if (!names) {
      names = memberNamesOf(struct, this.rule);
      this.members.set(struct, names);
    }
    return names[position];
  }

  /** One of the language's own names, at a place where it is used. */
  predeclared(name: string): string {
    this.uncover(name, undefined);
    return name;
  }

  enterScope(): void {
    this.depth++;
  }

  leaveScope(): void {
    while (this.declared.length > 0 && this.declared[this.declared.length - 1].depth === this.depth) {
      const entry = this.declared.pop() as Entry;
      entry.inScope = false;
      this.visible.set(entry.name, entry.hidden);
    }
    if (--this.depth === 0 && this.suffixes.size > 0) this.suffixes.clear();
  }

  private uncover(name: string, wanted: Entry | undefined): void {
    for (let entry = this.visible.get(name); entry && entry !== wanted; entry = entry.hidden)
      this.hiders.add(entry.owner);
  }

  private numbered(base: string): string {
    let suffix = this.suffixes.get(base) ?? 0;
    let name = this.rule.legalName(`${base}_${++suffix}`);
    for (let tries = 0; this.visible.get(name); tries++) {
      if (tries > this.declared.length)
        throw new TypeError(`the rule for names drops the number from '${base}_${suffix}'`);
      name = this.rule.legalName(`${base}_${++suffix}`);
    }
    this.suffixes.set(base, suffix);
    return name;
  }
}

/** Legal and distinct names for the members of a structure, by position. */
export function memberNamesOf({ members }: StructType, rule: NameRule): string[] {
  const legal = members.map(({ name }) => rule.legalName(name));
  if (new Set(legal).size === legal.length) return legal;
  const names = new Names(rule);
  return members.map((member) => names.declare(member, member.name, false));
}

/** Declares a module's functions, variables, overrides and constants. */
export function declareModule(
  names: Names,
  { functions, overrides, globals, constants }: Module<FunctionHeader>,
): void {
  // Entry points and overrides are named through the API, so they choose first.
  for (const { symbol, name, entryPoint } of functions) if (entryPoint) names.declare(symbol, name, false);
  for (const list of [overrides, globals, constants]) {
    for (const { symbol, name } of list) names.declare(symbol, name, false);
  }
  for (const { symbol, name, entryPoint } of functions) if (!entryPoint) names.declare(symbol, name, false);
}
