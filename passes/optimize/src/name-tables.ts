import {
  type Constant,
  type ConstDeclaration,
  definePass,
  isComposite,
  make,
  type Node,
  node,
  rewrite,
  Sym,
  type Value,
  walk,
} from "@nanoshade/ir";

const isTable = (each: Node): each is Constant =>
  each.kind === "constant" && each.type.kind === "array" && isComposite(each.op.value) && each.op.value.length > 0;

/**
 * A constant array that has been propagated would be written out in full at each use. This declares it once.
 *
 * Before: `x = array(1, 2, 3)[i] + array(1, 2, 3)[j];`
 * After:  `const table = array(1, 2, 3); … x = table[i] + table[j];`
 */
export const nameTables = definePass({
  name: "name-tables",
  summary: "Declares each constant array that is used more than once",
  run(tree) {
    const declared = new Set<Sym | undefined>(tree.constants.map(({ symbol }) => symbol));
    const seen = new Set<Value>();
    const tables = new Map<Value, ConstDeclaration>();
    for (const { body } of tree.functions) {
      walk(body, (each) => {
        if (!isTable(each) || declared.has(each.op.name)) return;
        const { value } = each.op;
        const name = each.op.name?.name ?? "table";
        if (!seen.has(value)) seen.add(value);
        else if (!tables.has(value)) tables.set(value, { symbol: new Sym("const", name, each.type), name, value });
      });
    }
    if (tables.size === 0) return tree;
    const named = rewrite({
      constant({ type, op: { value }, span }) {
        const name = tables.get(value)?.symbol;
        return name && node("constant", type, { value, name }, make.NO_ARGS, span);
      },
    })(tree);
    return { ...named, constants: [...tree.constants, ...tables.values()] };
  },
});
