import { isConstructible, isHandle, type PointerType, Trait } from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";

/** Why memory of this kind cannot hold its type, if it cannot. */
function objection({ element: type, space, access }: PointerType): string | undefined {
  const { traits } = type;
  if (isHandle(type)) return space === "handle" ? undefined : "a texture or sampler takes no address space";
  if (type.kind === "pointer") return "pointers cannot be stored";
  if (traits & Trait.HasAtomic && space !== "workgroup" && !(space === "storage" && access === "read_write")) {
    return "atomics need the workgroup space, or a 'read_write' storage buffer";
  }
  if (traits & Trait.HasRuntimeArray && space !== "storage") return "a runtime-sized array needs the storage space";
  if (space === "workgroup") return undefined;
  if (type.kind === "array" && type.sizedBy) return "an array sized by an override needs the workgroup space";
  if (space === "function" || space === "private") return isConstructible(type) ? undefined : "it is not constructible";
  if (!(traits & Trait.HostShareable)) return "bool has no layout in a buffer, so use u32";
  return space === "immediate" && traits & Trait.HasArray ? "immediate data cannot hold arrays" : undefined;
}

/** Checks that a variable could have this pointer type. */
export function requireStorableIn(pointer: PointerType, span: Span): void {
  const reason = objection(pointer);
  if (reason === undefined) return;
  throw new SourceError(
    "address-space",
    `the ${pointer.space} space cannot hold ${pointer.element.name}: ${reason}`,
    span,
  );
}
