import {
  type AddressSpace,
  isBuffer,
  isConstructible,
  isHandle,
  type PointerType,
  roundUp,
  Trait,
  type Type,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import type { Checker } from "./checker.ts";

/** Why memory of this kind cannot hold its type, if it cannot. `mayBeView` allows what a view of a buffer can be. */
function objection({ element: type, space, access }: PointerType, mayBeView: boolean): string | undefined {
  const { traits } = type;
  if (isHandle(type)) return space === "handle" ? undefined : "a texture or sampler takes no address space";
  if (type.kind === "pointer") return "pointers cannot be stored";
  if (traits & Trait.HasAtomic && space !== "workgroup" && !(space === "storage" && access === "read_write")) {
    return "atomics need the workgroup space, or a 'read_write' storage buffer";
  }
  const isViewable = space === "storage" || space === "uniform" || space === "workgroup";
  if (isBuffer(type) && !isViewable) return "a buffer needs the storage, uniform or workgroup space";
  if (traits & Trait.HasRuntimeArray && space !== "storage" && !(mayBeView && isViewable)) {
    return "only the storage space can hold something whose size is not fixed";
  }
  if (space === "workgroup") return undefined;
  if (type.kind === "array" && type.sizedBy) return "only the workgroup space can hold something sized by an override";
  if (space === "function" || space === "private") return isConstructible(type) ? undefined : "it is not constructible";
  if (!(traits & Trait.HostShareable)) return "bool has no layout in a buffer, so use u32";
  return space === "immediate" && traits & Trait.HasArray ? "immediate data cannot hold arrays" : undefined;
}

const isAggregate = (type: Type): boolean => type.kind === "array" || type.kind === "struct";

/** The first part of a type that breaks the 16-byte rules of uniform buffers, which a language extension lifts. */
function misplacedPart(type: Type, seen: Set<Type>): string | undefined {
  if (seen.has(type) || isBuffer(type)) return undefined;
  seen.add(type);
  if (type.kind === "array") {
    return type.stride % 16 === 0
      ? misplacedPart(type.element, seen)
      : `${type.name} has a stride of ${type.stride}, not a multiple of 16`;
  }
  if (type.kind !== "struct") return undefined;
  for (const [i, member] of type.members.entries()) {
    const previous = type.members[i - 1];
    const where = `'${type.name}.${member.name}' is at offset ${member.offset}`;
    if (isAggregate(member.type) && member.offset % 16 !== 0) return `${where}, not a multiple of 16`;
    if (previous?.type.kind === "struct" && member.offset - previous.offset < roundUp(16, previous.type.size)) {
      return `${where}, too close to the structure before it`;
    }
    const inner = misplacedPart(member.type, seen);
    if (inner) return inner;
  }
  return undefined;
}

export function requireLayoutFor(c: Checker, type: Type, space: AddressSpace, span: Span): void {
  const feature = "uniform_buffer_standard_layout";
  const problem = space === "uniform" && !c.hasFeature(feature) && misplacedPart(type, new Set());
  if (problem)
    throw new SourceError(
      "feature",
      `${problem}: in a uniform buffer that needs '${feature}', which the target lacks`,
      span,
    );
}

/** Checks that a variable, or else a pointer, could have this type. */
export function requireStorableIn(c: Checker, pointer: PointerType, what: "variable" | "pointer", span: Span): void {
  const { space, element } = pointer;
  const reason = objection(pointer, what === "pointer" && c.hasFeature("buffer_view"));
  if (reason) throw new SourceError("address-space", `the ${space} space cannot hold ${element.name}: ${reason}`, span);
  if (space === "immediate") c.requireFeature("immediate_address_space", "the immediate space", span);
  requireLayoutFor(c, element, space, span);
}
