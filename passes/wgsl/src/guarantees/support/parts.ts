import { type Expression, type Member, type PointerType, type Sym, storedType } from "@nanoshade/ir";

/** A variable, or one member of a buffer's block: as finely as the analyses here tell memory apart. */
export interface Part {
  readonly variable: Sym;
  readonly member: Member | undefined;
}

/** Gives each part one object, so that parts can be keys. */
export class Parts {
  private readonly byVariable = new Map<Sym, Map<Member | undefined, Part>>();

  get(variable: Sym, member?: Member): Part {
    const members = this.byVariable.get(variable) ?? new Map<Member | undefined, Part>();
    const part = members.get(member) ?? { variable, member };
    this.byVariable.set(variable, members.set(member, part));
    return part;
  }

  /** The parts that a pointer reaches. That is one, unless it points to a whole block. */
  at(pointer: Expression): Part[] {
    const steps: Expression[] = [];
    let root = pointer;
    for (; root.args.length > 0; root = root.args[0] as Expression) steps.push(root);
    const variable = root.op as Sym;
    let { space, element: block } = root.type as PointerType;
    if (space !== "storage" || block.kind !== "struct") return [this.get(variable)];
    // Some compilers wrap a block in another.
    for (; block.members.length === 1 && block.members[0].type.kind === "struct"; steps.pop())
      block = block.members[0].type;
    const step = steps.pop();
    return (step?.kind === "member" ? [block.members[step.op]] : block.members).map((member) =>
      this.get(variable, member),
    );
  }
}

/** As the author would write it: GLSL uses the members of a block bare. */
export const nameOfPart = ({ variable, member }: Part): string => (member ?? variable).name;

export const isScalar = ({ variable, member }: Part): boolean =>
  storedType((member ?? variable).type).kind === "scalar";
