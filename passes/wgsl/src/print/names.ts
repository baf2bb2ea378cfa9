import type { StructType } from "@nanoshade/ir";
import { MemberNames } from "@nanoshade/ir";
import { KEYWORDS, RESERVED_WORDS } from "../grammar/keywords.ts";

export const FORBIDDEN = new Set([...KEYWORDS, ...RESERVED_WORDS]);
const IDENTIFIER = /^(?!_$|__)[_\p{XID_Start}]\p{XID_Continue}*$/u;

const UNDERSCORE = 95;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;

const isLegal = (name: string): boolean => IDENTIFIER.test(name) && !FORBIDDEN.has(name);

/** The name itself if WGSL allows it, and otherwise one like it. */
export function legalName(name: string): string {
  if (name === "") return "v";
  // Nearly every name is plain ASCII, or has dots between plain parts, and a loop tells sooner than a pattern.
  let isPlain = isLetter(name.charCodeAt(0));
  let dots = 0;
  for (let i = 1; isPlain && i < name.length; i++) {
    const code = name.charCodeAt(i);
    if (code === 46 && name.charCodeAt(i - 1) !== 46) dots++;
    else isPlain = isLetter(code) || isDigit(code) || code === UNDERSCORE;
  }
  if (!isPlain && isLegal(name)) return name;
  const cleaned = !isPlain
    ? name.replace(/\P{XID_Continue}+/gu, "_").replace(/^_+/, "")
    : dots > 0
      ? name.replaceAll(".", "_")
      : name;
  return FORBIDDEN.has(cleaned) ? `${cleaned}_` : isPlain || isLegal(cleaned) ? cleaned : `v${cleaned}`;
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
  private readonly hiders: Set<object>;
  private readonly byOwner = new Map<object, Entry>();
  private readonly visible = new Map<string, Entry | undefined>();
  private readonly suffixes = new Map<string, number>();
  private readonly declared: Entry[] = [];
  private depth = 0;

  /** `hiders` holds the declarations that earlier attempts found to need another name. */
  constructor(hiders: Set<object>) {
    this.hiders = hiders;
  }

  /** `mayHide` is for the author's own names, which may shadow as they did in the source. */
  declare(owner: object, wanted: string, mayHide: boolean): string {
    let name = legalName(wanted);
    let hidden = this.visible.get(name);
    if ((this.hiders.size > 0 && this.hiders.has(owner)) || (hidden && (!mayHide || hidden.depth === this.depth))) {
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

  /** One of WGSL's own names, at a place where it is used. */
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
    let name: string;
    do name = `${base}_${++suffix}`;
    while (this.visible.get(name));
    this.suffixes.set(base, suffix);
    return name;
  }
}

/** Legal and distinct names for the members of a structure, by position. */
export function legalMemberNames({ members }: StructType): string[] {
  const names = new MemberNames();
  return members.map(({ name }) => names.claim(legalName(name)));
}
