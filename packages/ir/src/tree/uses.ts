import type { Global, Override, Tree, TreeFunction } from "../module.ts";
import type { Sym } from "../symbol.ts";
import { storedType } from "../types/type.ts";
import { Has } from "./features.ts";
import type { Node } from "./node.ts";
import { walkWhere } from "./walk.ts";

type User = TreeFunction | Global | Override;

function directUses(user: User): Set<Sym> {
  const uses = new Set<Sym>();
  const addFrom = (root: Node | undefined): void => {
    if (root) walkWhere(root, Has.Reference, (node) => uses.add(node.op as Sym));
  };
  if ("body" in user) {
    addFrom(user.body);
    addFrom(user.entryPoint?.subgroupSize);
    user.entryPoint?.workgroupSize?.forEach(addFrom);
    for (const variable of user.entryPoint?.interface ?? []) uses.add(variable);
  } else {
    addFrom(user.initializer);
    const type = storedType(user.symbol.type);
    if (type.kind === "array" && type.sizedBy) uses.add(type.sizedBy);
  }
  return uses;
}

/** Which functions, variables and overrides use which. Each declaration is walked at most once. */
export class Uses {
  private readonly users = new Map<Sym, User>();
  private readonly direct = new Map<Sym, Set<Sym>>();

  constructor({ functions, globals, overrides }: Tree) {
    for (const list of [functions, globals, overrides]) for (const user of list) this.users.set(user.symbol, user);
  }

  /** Some symbols, and all that they use directly or through others: for an entry point, what it statically accesses. */
  reachableFrom(...roots: Sym[]): Set<Sym> {
    const reached = new Set(roots);
    // A set's iterator also visits what is added on the way.
    for (const symbol of reached) {
      const uses = this.direct.get(symbol) ?? directUses(this.users.get(symbol) as User);
      this.direct.set(symbol, uses);
      for (const used of uses) reached.add(used);
    }
    return reached;
  }
}
