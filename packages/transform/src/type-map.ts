import {
  arrayOf,
  isAbstract,
  type Member,
  mapShared,
  pointerTo,
  resultStruct,
  structOf,
  type Type,
  withScalar,
} from "@nanoshade/ir";

/** Carries a change of some types through the types that are made of them. */
export class TypeMap {
  private readonly change: (type: Type) => Type | undefined;
  private readonly known = new Map<Type, Type>();

  /** `change` is asked once about each type, before its parts. It is never asked about a pointer. */
  constructor(change: TypeMap["change"]) {
    this.change = change;
  }

  of(type: Type): Type {
    if (type.kind === "void" || isAbstract(type)) return type;
    if (type.kind === "pointer") return pointerTo(this.of(type.element), type.space, type.access);
    let mapped = this.known.get(type);
    if (!mapped) {
      // A layout that was given in bytes holds only for the parts that it was given for.
      mapped = this.change(type) ?? (type.plain ? type : this.fromParts(type));
      if (typeof mapped.kind !== "string")
        throw new TypeError(`retype needs a type, or undefined, in place of ${type.name}`);
      this.known.set(type, mapped);
    }
    return mapped;
  }

  private fromParts(type: Type): Type {
    switch (type.kind) {
      case "vector":
      case "matrix": {
        const scalar = this.of(type.scalar);
        const exists = scalar.kind === "scalar" && (type.kind === "vector" || scalar.family === "float");
        return exists ? withScalar(type, scalar) : type;
      }
      case "array": {
        const element = this.of(type.element);
        return element === type.element ? type : arrayOf(element, type.sizedBy ?? (type.count || undefined));
      }
      case "struct": {
        if (type.resultOf) return resultStruct(type.resultOf, this.of(type.members[0].type)) ?? type;
        const members = mapShared(type.members, (member) => this.member(member));
        return members === type.members ? type : structOf(type.name, members);
      }
      default:
        return type;
    }
  }

  /** A built-in value has only one type. An attribute stays if the new type still allows it. */
  private member(member: Member): Member {
    const type = member.io?.builtin ? member.type : this.of(member.type);
    if (type === member.type) return member;
    const { size = 0, align = 0 } = member;
    return {
      ...member,
      type,
      size: size >= type.size ? size : undefined,
      align: align >= type.align ? align : undefined,
    };
  }
}
