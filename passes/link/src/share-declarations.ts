import { definePass, type PointerType, type StructType, type Sym, type Type } from "@nanoshade/ir";
import { Transplanter } from "@nanoshade/transform";

class SharedStructs {
  private readonly known = new Map<string, StructType>();
  private readonly numbers = new Map<Type, number>();

  /** The first structure with the same name and members. Its members must have been through here. */
  firstLike(type: StructType): StructType {
    const members = type.members.map((member) => ({ ...member, type: this.keyOf(member.type) }));
    const key = JSON.stringify([type.name, members]);
    const first = this.known.get(key);
    if (first) return first;
    this.known.set(key, type);
    this.numbers.set(type, this.known.size);
    return type;
  }

  /** Tells types apart, which the names of structures do not. */
  keyOf(type: Type): string {
    if (type.kind === "array") return `${this.keyOf(type.element)}[${type.count}]`;
    return `${this.numbers.get(type) ?? type.name}`;
  }
}

/**
 * Each stage declares the structures and the resources that it uses, and a person would write the common ones once.
 * Those that differ stay apart: two variables can have one binding, if no entry point uses both.
 *
 * Before: `struct S { a: f32 } struct S_1 { a: f32 } @binding(0) var<uniform> s: S; @binding(0) var<uniform> s_1: S_1;`
 * After:  `struct S { a: f32 } @binding(0) var<uniform> s: S;`
 */
export const shareDeclarations = definePass({
  name: "share-declarations",
  summary: "Declares once the structures and the resources that are the same in several stages",
  requires: ["shared-override-id", "io-variable", "foreign-layout", "execution-mode", "atomic-cast"],
  run(tree) {
    const replaced = new Map<Sym, Sym>();
    const structs = new SharedStructs();
    const transplanter = new Transplanter({ replaced, struct: (type) => structs.firstLike(type) });
    const resources = new Map<string, Sym>();
    for (const { symbol, group, binding } of tree.globals) {
      if (group === undefined) continue;
      const { space, access, element } = transplanter.type(symbol.type) as PointerType;
      const key = `${group} ${binding} ${space} ${access} ${structs.keyOf(element)}`;
      const twin = resources.get(key);
      if (twin) replaced.set(symbol, twin);
      else resources.set(key, transplanter.symbol(symbol));
    }
    return transplanter.module(tree);
  },
});
