/** Lets the accesses that copy one part of a buffer share a function, so that its pieces are written out only once. */
import {
  type Builder,
  type Expression,
  FACTS,
  functionOf,
  Has,
  LIMITS,
  type Load,
  make,
  moduleWith,
  ownFeatures,
  rewrite,
  type Safety,
  type Store,
  Sym,
  storedType,
  type Tree,
  type TreeFunction,
  type Type,
  walkWhere,
  withArgs,
} from "@nanoshade/ir";
import { countPieces } from "@nanoshade/transform";

/** A module that copies no more pieces than this in all has each copy written where it stands. */
const MAX_UNSHARED_PIECES = 4096;

/** A copy of fewer pieces is hardly longer than a call. */
const MIN_SHARED_PIECES = 4;

/** The way to a part of a variable at module scope. */
interface Path {
  readonly variable: Sym;
  /** Two paths into one variable have the same shape if only the values of their indices differ. */
  readonly shape: string;
  readonly indices: readonly Expression[];
  /** The same pointer over other indices. */
  over(indices: readonly Expression[]): Expression;
}

function pathOf(pointer: Expression): Path | undefined {
  if (pointer.kind === "variable") return { variable: pointer.op, shape: "", indices: [], over: () => pointer };
  const base = pointer.kind === "member" || pointer.kind === "index" ? pathOf(pointer.args[0]) : undefined;
  if (!base) return undefined;
  if (pointer.kind !== "index") {
    return {
      ...base,
      shape: `${base.shape}.${pointer.op}`,
      over: (indices) => withArgs(pointer, [base.over(indices)]),
    };
  }
  const index = pointer.args[1];
  // A constant that is in range needs no guard, and must not come to need one as a parameter.
  const safety: Safety = ownFeatures(pointer) & Has.GuardedIndex ? "guarded" : "unguarded";
  return {
    variable: base.variable,
    shape: `${base.shape}[${index.type.name} ${safety}]`,
    indices: [...base.indices, index],
    over: (indices) => make.index(base.over(indices), indices[base.indices.length], safety, pointer.span),
  };
}

/** A function that makes the access, given the path's indices and then what is stored. */
function helperFor(access: Load | Store, path: Path): TreeFunction {
  const { kind, type, span } = access;
  const [, ...stored] = access.args as readonly Expression[];
  const indices = path.indices.map((index) => new Sym("parameter", "index", index.type));
  const values = stored.map((value) => new Sym("parameter", "value", value.type));
  const use = (symbol: Sym): Expression => make.use(symbol, span);
  const inner = withArgs(access, [path.over(indices.map(use)), ...values.map(use)]);
  const symbol = new Sym("function", `${kind}_${path.variable.name}`, type, span);
  const parameters = [...indices, ...values].map((parameter) => ({ symbol: parameter }));
  const statement = inner.kind === "store" ? inner : make.statement("return", undefined, [inner], span);
  return functionOf({ symbol, name: symbol.name, parameters, locals: [] }, make.block([statement]));
}

/**
 * Does nothing unless the module copies a great many pieces.
 *
 * Before: `items[i] = a; items[j] = b;`
 * After:  `fn store_items(index: u32, value: Item) { items[index] = value; } … store_items(i, a); store_items(j, b);`
 */
export function withSharedCopies(tree: Tree): Tree {
  const counts = new Map<Type, number>();
  const piecesAt = ({ type }: Expression): number => countPieces(storedType(type), counts);
  let pieces = 0;
  for (const { body } of tree.functions) {
    walkWhere(body, FACTS["buffer-composite"], ({ args }) => {
      pieces += piecesAt(args[0] as Expression);
    });
  }
  if (pieces <= MAX_UNSHARED_PIECES) return tree;

  const helpers = new Map<Sym, Map<string, TreeFunction>>();
  const callFor = (access: Load | Store, b: Builder): Expression | undefined => {
    const [pointer, ...stored] = access.args as readonly Expression[];
    const path = piecesAt(pointer) >= MIN_SHARED_PIECES ? pathOf(pointer) : undefined;
    if (!path || path.indices.length >= LIMITS.parameters) return undefined;
    const ofVariable = helpers.get(path.variable) ?? new Map<string, TreeFunction>();
    const key = access.kind + path.shape;
    const helper = ofVariable.get(key) ?? helperFor(access, path);
    helpers.set(path.variable, ofVariable.set(key, helper));
    return b.call(helper.symbol, [...path.indices, ...stored]);
  };
  const calling = rewrite({
    only: FACTS["buffer-composite"],
    load: callFor,
    store(access, b) {
      const call = callFor(access, b);
      return call && make.statement("evaluate", undefined, [call], access.span);
    },
  })(tree);
  const added = [...helpers.values()].flatMap((ofVariable) => [...ofVariable.values()]);
  return moduleWith(calling, { functions: [...added, ...calling.functions] });
}
