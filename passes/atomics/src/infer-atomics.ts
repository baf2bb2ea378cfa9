import {
  arrayOf,
  atomicOf,
  definePass,
  type Expression,
  FACTS,
  Has,
  type Sym,
  storedType,
  type Type,
  walkWhere,
} from "@nanoshade/ir";
import { asType, MOVES_VARIABLES, moveGlobals, type Storage, stored, withParts } from "@nanoshade/transform";

/**
 * The parts of a variable that hold atomics, by position. All the elements of an array or a vector count as the first.
 */
class Parts extends Map<number | Sym, Parts> {
  at(key: number | Sym): Parts {
    const parts = this.get(key) ?? new Parts();
    this.set(key, parts);
    return parts;
  }
}

function mark(variables: Parts, pointer: Expression): Parts {
  if (pointer.kind !== "member" && pointer.kind !== "index") return variables.at(pointer.op as Sym);
  const [base] = pointer.args;
  return mark(variables, base).at(storedType(base.type).kind === "struct" ? (pointer.op as number) : 0);
}

function withAtomics(type: Type, parts: Parts | undefined): Storage | undefined {
  if (!parts) return undefined;
  if (type.kind === "vector")
    return asType(arrayOf(atomicOf(type.scalar), type.count), withAtomics(type.scalar, parts));
  if (type.kind !== "scalar") return withParts(type, (part, position) => withAtomics(part, parts.get(position)));
  return {
    type: atomicOf(type),
    read: (pointer, b) => b.op("atomicLoad", pointer),
    write: (pointer, value, b) => b.evaluate(b.op("atomicStore", pointer, value)),
  };
}

/**
 * A source may apply an atomic operation to any integer. For some targets the integer must be declared atomic, and then
 * every access to it must be.
 *
 * Before: `var<workgroup> n: u32; … n = 0u; atomicAdd(bitcast<ptr<workgroup, atomic<u32>>>(&n), 1u);`
 * After:  `var<workgroup> n: atomic<u32>; … atomicStore(&n, 0u); atomicAdd(&n, 1u);`
 */
export const inferAtomics = definePass({
  name: "infer-atomics",
  summary: "Declares as atomic each integer that an atomic operation is applied to",
  requires: [...MOVES_VARIABLES.requires, "mixed-sign-atomic"],
  removes: ["atomic-cast"],
  introduces: [...MOVES_VARIABLES.introduces, "array-stride", "foreign-layout"],
  run(tree) {
    if (!FACTS["atomic-cast"].holds(tree)) return tree;
    const variables = new Parts();
    for (const { body } of tree.functions)
      walkWhere(body, Has.AtomicCast, ({ args }) => mark(variables, args[0] as Expression));
    return moveGlobals(tree, (global, { element }) =>
      stored(global, withAtomics(element, variables.get(global.symbol))),
    );
  },
});
