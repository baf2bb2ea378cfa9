import { type Expression, type PointerType, partType, type StructType, type Sym, storedType } from "@nanoshade/ir";

/** A variable, or one member of a buffer's block: as finely as the analyses here tell memory apart. */
export interface Part {
  readonly variable: Sym;
  readonly member: number | undefined;
}

/** Gives each part one object, so that parts can be keys. */
export class Parts {
  private readonly byVariable = new Map<Sym, Map<number | undefined, Part>>();

  get(variable: Sym, member?: number): Part {
    const members = this.byVariable.get(variable) ?? new Map<number | undefined, Part>();
    const part = members.get(member) ?? { variable, member };
    this.byVariable.set(variable, members.set(member, part));
    return part;
  }

  /** The parts that a pointer reaches. That is one, unless it points to a whole block. */
  at(pointer: Expression): Part[] {
    let [root, step] = [pointer, pointer];
    while (root.args.length > 0) [root, step] = [root.args[0] as Expression, root];
    const variable = root.op as Sym;
    const { space, element } = root.type as PointerType;
    if (space !== "storage" || element.kind !== "struct") return [this.get(variable)];
    return step.kind === "member"
      ? [this.get(variable, step.op)]
      : element.members.map((_, i) => this.get(variable, i));
  }
}

/** As the author would write it: GLSL uses the members of a block bare. */
export function nameOfPart({ variable, member }: Part): string {
  return member === undefined ? variable.name : (storedType(variable.type) as StructType).members[member].name;
}

export function isScalar({ variable, member }: Part): boolean {
  const type = storedType(variable.type);
  return (member === undefined ? type : partType(type, member)).kind === "scalar";
}
