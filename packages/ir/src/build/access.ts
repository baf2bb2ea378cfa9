import type { Operand } from "../tree/builder.ts";
import type { Expression } from "../tree/node.ts";
import { describeMismatch } from "../types/mismatch.ts";
import { scalarOf, scalarOrVector, u32, vectorOf } from "../types/numeric.ts";
import { storedType, type Type } from "../types/type.ts";
import { type CheckedBuilder, componentsOf } from "./checked-builder.ts";
import { check } from "./misuse.ts";

/**
 * A path into a variable or a value, which a front end can extend before it knows whether to load or to store.
 * Each step gives a new path. Its indices are evaluated by each load or store, once.
 */
export class AccessChain {
  private readonly b: CheckedBuilder;
  private readonly base: Expression;
  /** Two or more components of `base`. There is no pointer to those, so they wait for the load or the store. */
  private readonly components: readonly number[] | undefined;

  constructor(b: CheckedBuilder, base: Expression, components?: readonly number[]) {
    this.b = b;
    this.base = base;
    this.components = components;
  }

  /** The type of what is loaded or stored. */
  get type(): Type {
    const whole = storedType(this.base.type);
    return this.components ? scalarOrVector(scalarOf(whole), this.components.length) : whole;
  }

  /** A member of a structure, by name or position. */
  member(which: string | number): AccessChain {
    check(this.type.kind === "struct", `${this.type.name} has no members`);
    return new AccessChain(this.b, this.b.part(this.base, which));
  }

  /** An element, a column or a component. The position may be known only at run time, even after a swizzle. */
  index(position: Operand): AccessChain {
    const { b, base, components } = this;
    if (typeof position === "number")
      return components ? this.swizzle([position]) : new AccessChain(b, b.part(base, position));
    if (!components) return new AccessChain(b, b.index(base, position));
    const table = b.construct(
      vectorOf(u32, components.length),
      components.map((component) => b.u32(component)),
    );
    return new AccessChain(b, b.index(base, b.index(table, position)));
  }

  swizzle(which: string | readonly number[]): AccessChain {
    const { b, base, components } = this;
    const chosen = componentsOf(this.type, which).map((position) => components?.[position] ?? position);
    return chosen.length === 1 ? new AccessChain(b, b.part(base, chosen[0])) : new AccessChain(b, base, chosen);
  }

  /** The pointer that the path names, for an atomic, say, or to pass to a function. */
  pointer(): Expression {
    check(this.base.type.kind === "pointer", "this path is into a value, which has no address");
    check(!this.components, "a swizzle has no address");
    return this.base;
  }

  load(): Expression {
    const { b, base, components } = this;
    const whole = base.type.kind === "pointer" ? b.load(base) : base;
    return components ? b.swizzle(whole, components) : whole;
  }

  /** Through a swizzle it writes only the components named, so other invocations may write the rest. */
  store(value: Operand): void {
    const { b, base, components, type } = this;
    check(base.type.kind === "pointer" && base.type.access !== "read", `${base.type.name} cannot be stored to`);
    if (!components) {
      b.store(base, value);
      return;
    }
    const source = typeof value === "number" ? b.constant(type, value) : value;
    check(new Set(components).size === components.length, "a swizzle that is stored to repeats a component");
    check(source.type === type, describeMismatch("a stored value", source.type, [type]));
    const [vector, parts] = b.pinAll([base, source]);
    for (const [i, component] of components.entries()) b.store(b.part(vector, component), b.part(parts, i));
  }
}
