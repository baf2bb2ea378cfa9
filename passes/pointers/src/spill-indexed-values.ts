import {
  type Builder,
  type Constant,
  definePass,
  type Expression,
  FACTS,
  type Global,
  globalOf,
  Has,
  make,
  mapFunctions,
  moduleWith,
  pointerTo,
  rewriteBlock,
  Sym,
  someNode,
  type TreeFunction,
  type Value,
  withBody,
} from "@nanoshade/ir";

const dynamicIndex = FACTS["dynamic-value-index"];

/** Gives values a place in memory. A constant or a named value is copied there once, however often it is indexed. */
class Spiller {
  readonly tables = new Map<Value, Global>();
  private copies = new Map<Sym, Sym>();

  spill(fn: TreeFunction): TreeFunction {
    if (!someNode(fn.body, dynamicIndex.within, dynamicIndex.node)) return fn;
    this.copies = new Map();
    const indexed = rewriteBlock(fn.body, {
      only: dynamicIndex,
      index: ({ op, args: [base, index] }, b) =>
        b.load(b.index(this.pointerTo(base, (index.has & Has.Effect) !== 0, b), index, op)),
    });
    if (this.copies.size === 0) return withBody(fn, indexed);
    const body = rewriteBlock(indexed, {
      let: (node) => (this.copies.has(node.op) ? [node, ...this.copyOf(node.op)] : undefined),
    });
    const parameterCopies = fn.parameters.flatMap(({ symbol }) => this.copyOf(symbol));
    return withBody(fn, make.prepended(parameterCopies, body));
  }

  private copyOf(value: Sym) {
    const copy = this.copies.get(value);
    return copy ? [make.statement("var", copy, [make.use(value)], value.span)] : [];
  }

  /** `mayChange` says that memory can be written between now and the read through the pointer. */
  private pointerTo(value: Expression, mayChange: boolean, b: Builder): Expression {
    switch (value.kind) {
      case "constant":
        return b.use(this.tableFor(value));
      case "value": {
        const copy = this.copies.get(value.op) ?? new Sym("var", value.op.name, pointerTo(value.type, "function"));
        this.copies.set(value.op, copy);
        return b.use(copy);
      }
      case "member":
        return b.part(this.pointerTo(value.args[0], mayChange, b), value.op);
      case "index":
        return b.index(this.pointerTo(value.args[0], mayChange, b), value.args[1], value.op);
      default: {
        const isMemory = value.kind === "load" && value.args[0].kind !== "variable";
        return isMemory && !mayChange ? value.args[0] : b.variable(value, "indexed");
      }
    }
  }

  private tableFor(constant: Constant): Sym {
    const name = constant.op.name ? `${constant.op.name.name}_table` : "table";
    const table =
      this.tables.get(constant.op.value) ??
      globalOf(new Sym("global", name, pointerTo(constant.type, "private")), { initializer: constant });
    this.tables.set(constant.op.value, table);
    return table.symbol;
  }
}

/**
 * Some targets can index an array or a matrix by a value that is not constant only through a pointer.
 *
 * Before: `let a = f(); x = a[i];`
 * After:  `let a = f(); var a_1 = a; x = a_1[i];`
 */
export const spillIndexedValues = definePass({
  name: "spill-indexed-values",
  summary: "Moves arrays and matrices that are indexed at run time into variables",
  removes: ["dynamic-value-index"],
  introduces: ["local-declaration"],
  run(tree) {
    if (!FACTS["dynamic-value-index"].holds(tree)) return tree;
    const spiller = new Spiller();
    const spilled = mapFunctions(tree, (fn) => spiller.spill(fn));
    return moduleWith(spilled, { globals: [...tree.globals, ...spiller.tables.values()] });
  },
});
