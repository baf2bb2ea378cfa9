/** Paths into variables and values: members, indices and components. */
import { type IndexableType, i32, isRuntimeArray, type PointerType, sameType, type Type, u32 } from "@nanoshade/ir";
import { runtime } from "./operands.ts";
import type { Binding } from "./scope.ts";
import { type Site, touch } from "./site.ts";
import { contains } from "./types.ts";

export interface Place {
  readonly text: string;
  readonly binding: Binding;
}

/** The lengths that constant indices into an array of unknown length stay below. */
const SURE_LENGTH = 1;

/** An index in bounds, as real shaders compute one: from a row and a column, beside another, or for packed items. */
export function computedIndex(site: Site, count: number, depth: number): string {
  const below = (limit: number): string => `(${runtime(site, u32, depth - 1)} % ${limit}u)`;
  const form = site.draft.random.below(4);
  if (form === 0) return `${below(count >> 1)} * 2 + ${below(2)}`;
  if (form === 1) return `${below(count - 1)} + 1`;
  return form === 2 ? `${below(count * 4)} >> 2` : `(${below(count * 4 - 3)} + 3) / 4`;
}

function index(site: Site, base: string, type: IndexableType, depth: number, mustVary: boolean): string {
  const { draft } = site;
  const { random } = draft;
  if (!mustVary && (depth <= 0 || random.chance(0.5))) {
    return random.below(type.count || SURE_LENGTH) + random.pick(["", "", "u", "i"]);
  }
  if (draft.wants("outOfBounds", 0.3)) return runtime(site, random.pick([u32, i32]), depth - 1);
  if (type.count > 1 && draft.wants("idioms", 0.4)) return computedIndex(site, type.count, depth);
  const length = isRuntimeArray(type) ? `arrayLength(&${base})` : `${type.count}u`;
  const position = `${runtime(site, u32, depth - 1)} % ${length}`;
  return random.chance(0.25) ? `i32(${position})` : position;
}

/** Goes from a value or a reference down to a part of it. `mustVary` asks that the first index be a runtime value. */
export function pathInto(site: Site, base: string, from: Type, wanted: Type, depth: number, mustVary = false): string {
  const { random } = site.draft;
  let text = base;
  for (let type = from; !sameType(type, wanted); ) {
    if (type.kind === "struct") {
      const member = random.pick(type.members.filter((each) => contains(each.type, wanted)));
      text += `.${member.name}`;
      type = member.type;
      continue;
    }
    const indexed = type as IndexableType;
    const varies = mustVary && type === from;
    if (type.kind === "vector" && !varies && random.chance(0.7)) {
      text += `.${random.pick(["xyzw", "xyzw", "rgba"])[random.below(type.count)]}`;
    } else text += `[${index(site, text, indexed, depth, varies)}]`;
    type = indexed.element;
  }
  return text;
}

/** A part of something in scope. Recent declarations are likelier. */
export function place(
  site: Site,
  wanted: Type,
  depth: number,
  suits: (binding: Binding) => boolean,
): Place | undefined {
  const { random, scope } = site.draft;
  const found = scope.visible.filter(
    (binding) => suits(binding) && (binding.uniform || !site.needsUniform) && contains(binding.type, wanted),
  );
  if (found.length === 0) return undefined;
  const binding = found[Math.max(random.below(found.length), random.below(found.length))];
  touch(site, binding);
  // A member or an index can follow a pointer without a `*`.
  const skipsStar = binding.pointer && binding.type.kind === "struct" && binding.type !== wanted && random.chance(0.5);
  const base = skipsStar ? (binding.pointer as string) : binding.text;
  return { text: pathInto(site, base, binding.type, wanted, depth, binding.constant !== undefined), binding };
}

/** A component of a vector has no address. */
function isAddressable(outer: Type, wanted: Type): boolean {
  if (sameType(outer, wanted)) return true;
  if (outer.kind === "struct") {
    return outer.members.every(({ type }) => !contains(type, wanted) || isAddressable(type, wanted));
  }
  return (outer.kind === "array" || outer.kind === "matrix") && isAddressable(outer.element, wanted);
}

/** A pointer to a part of some variable in scope. */
export function address(
  site: Site,
  wanted: Type,
  depth: number,
  suits: (binding: Binding) => boolean,
): Place | undefined {
  const found = place(site, wanted, depth, (each) => !!each.space && suits(each) && isAddressable(each.type, wanted));
  if (!found) return undefined;
  const { text, binding } = found;
  return { text: text === binding.text && binding.pointer ? binding.pointer : `&${text}`, binding };
}

export const fitsPointer = ({ space, writable }: Binding, pointer: PointerType): boolean =>
  space === pointer.space && Boolean(writable) === (pointer.access !== "read");

/** A type that `address` can reach from this one. */
export function addressablePart(site: Site, outer: Type): Type {
  const { random } = site.draft;
  let type = outer;
  while (random.chance(0.6)) {
    if (type.kind === "struct") type = random.pick(type.members).type;
    else if (type.kind === "array" || type.kind === "matrix") type = type.element;
  }
  return type;
}

export const throughPointer = (name: string, type: Type, target: Omit<Binding, "text" | "type">): Binding => ({
  text: `(*${name})`,
  pointer: name,
  type,
  space: target.space,
  writable: target.writable,
  root: target.root,
});
