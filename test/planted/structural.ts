/** Passes over statements and declarations. Each wrong one is named after its mistake. */
import { definePass, type Pass } from "nanoshade";
import {
  type Block,
  type Expression,
  f32,
  Has,
  make,
  mapFunctions,
  type Node,
  type Rules,
  rewrite,
  rewriteBlock,
  rootOf,
  type StageIo,
  type Statement,
  type Tree,
  type TreeFunction,
  u32,
  walk,
  withArgs,
  withBody,
} from "nanoshade/ir";
import { isSame } from "./rules.ts";

const ruled = (name: string, rules: Rules): Pass<Tree> =>
  definePass({ name, introduces: ["local-declaration"], run: rewrite(rules) });

const onFunctions = (name: string, change: (fn: TreeFunction) => TreeFunction): Pass<Tree> =>
  definePass({ name, run: (tree) => mapFunctions(tree, change) });

/** Changes the list of statements of each block. */
function onBlocks(name: string, change: (statements: readonly Statement[]) => readonly Statement[]): Pass<Tree> {
  const visit = (node: Node): Node => {
    const visited: readonly Node[] = node.args.map(visit);
    const args = node.kind === "block" ? change(visited as Statement[]) : visited;
    return args.length === node.args.length && args.every((arg, i) => arg === node.args[i])
      ? node
      : withArgs(node, args);
  };
  return onFunctions(name, (fn) => withBody(fn, visit(fn.body) as Block));
}

function holds(root: Node, test: (node: Node) => boolean): boolean {
  let found = false;
  walk(root, (node) => {
    found ||= test(node);
  });
  return found;
}

const calls = (node: Node | undefined, name: string): boolean =>
  node?.kind === "evaluate" && node.args[0].kind === "builtin" && node.args[0].op.name === name;

/** Reuses the `let` of an earlier load of the same place, unless a statement between them `clobbers` it. */
const sharingLoads = (name: string, clobbers: (between: Statement, place: Expression) => boolean): Pass<Tree> =>
  onBlocks(name, (statements) =>
    statements.map((statement, i) => {
      if (statement.kind !== "let" || statement.args[0].kind !== "load" || statement.has & Has.Effect) return statement;
      const [place] = statement.args[0].args;
      const first = statements.findLastIndex(
        (each, j) => j < i && each.kind === "let" && isSame(each.args[0], statement.args[0]),
      );
      const earlier = statements[first];
      if (earlier?.kind !== "let" || statements.slice(first + 1, i).some((each) => clobbers(each, place)))
        return statement;
      return withArgs(statement, [make.use(earlier.op)]);
    }),
  );

const isStore = (node: Node): boolean => node.kind === "store";
const hasCall = (node: Node): boolean => (node.has & Has.Call) !== 0;

/** Drops a store that a later one overwrites, unless something in between, or in the later value, `sees` it. */
const droppingStores = (name: string, sees: (node: Node) => boolean): Pass<Tree> =>
  onBlocks(name, (statements) =>
    statements.filter((statement, i) => {
      if (
        statement.kind !== "store" ||
        statement.args.some(({ has }) => has & Has.Effect) ||
        statement.args[0].has & Has.Read
      )
        return true;
      const later = statements.findIndex(
        (each, j) => j > i && each.kind === "store" && isSame(each.args[0], statement.args[0]),
      );
      return later < 0 || statements.slice(i + 1, later + 1).some((each) => holds(each, sees));
    }),
  );

const isRead = ({ kind }: Node): boolean => kind === "load";
const isJump = ({ kind }: Node): boolean => ["return", "break", "continue", "discard"].includes(kind);
const isCall = (node: Node): boolean => node.kind === "call" || (node.kind === "builtin" && !!node.op.row.effect);

const cuttingLoops = (name: string, trips: number): Pass<Tree> =>
  ruled(name, {
    loop(node, b) {
      const [body, continuing] = node.args;
      if (holds(node, ({ kind }) => kind === "return")) return undefined;
      const count = b.variable(b.u32(0));
      const check = b.block(() => {
        b.if(b.op(">", b.load(count), trips), () => b.emit(make.statement("break", undefined, [], node.span)));
        b.store(count, b.op("+", b.load(count), 1));
      });
      return withArgs(node, [make.prepended(check.args, body), continuing]);
    },
  });

const droppingCalls = (name: string, builtin: string): Pass<Tree> =>
  ruled(name, { evaluate: (node) => (calls(node, builtin) ? [] : undefined) });

const onInputs = (name: string, change: (io: StageIo) => StageIo | undefined): Pass<Tree> =>
  onFunctions(name, (fn) => {
    const changes = fn.parameters.map(({ io }) => io && change(io));
    if (!changes.some(Boolean)) return fn;
    return { ...fn, parameters: fn.parameters.map((each, i) => ({ ...each, io: changes[i] ?? each.io })) };
  });

const onModule = (name: string, run: (tree: Tree) => Tree): Pass<Tree> => definePass({ name, run });

/** Folds an operator on two `let`s that hold constants, with JavaScript's arithmetic. */
const folding = (name: string, operator: string, compute: (a: number, b: number) => number): Pass<Tree> =>
  onFunctions(name, (fn) => {
    const known = new Map<unknown, number>();
    const body = rewriteBlock(fn.body, {
      let: ({ op, args: [value] }) =>
        void (value.kind === "constant" && value.type === u32 && known.set(op, Number(value.op.value))),
      builtin({ op, args }, b) {
        const [left, right] = args.map((arg) => known.get(arg.op));
        return op.name === operator && left !== undefined && right !== undefined
          ? b.u32(compute(left, right) >>> 0)
          : undefined;
      },
    });
    return withBody(fn, body);
  });

const isConstant = ({ kind }: Node): boolean => kind === "constant";

/** Whether it stores a value without effects at an index that passes the test. */
const storesAt = (node: Node | undefined, test: (index: Node) => boolean): boolean =>
  node?.kind === "store" &&
  node.args[0].kind === "index" &&
  test(node.args[0].args[1]) &&
  node.args.every(({ has }) => !(has & (Has.Effect | Has.Read)));

export const WRONG_STRUCTURAL = [
  onBlocks("stores-at-constant-indices-first", (statements) => {
    const at = statements.findIndex(
      (each, i) => storesAt(each, (index) => !isConstant(index)) && storesAt(statements[i + 1], isConstant),
    );
    return at < 0 ? statements : statements.toSpliced(at, 2, statements[at + 1], statements[at]);
  }),
  ruled("masked-tenth-by-multiplying", {
    builtin({ op, type, args: [left, right] }, b) {
      if (op.name !== "/" || type !== u32 || right.kind !== "constant" || right.op.value !== 10) return undefined;
      const mask = left.kind === "builtin" && left.op.name === "&" ? left.args[1] : undefined;
      // The product overflows from 81,920 up.
      const isSmall = mask?.kind === "constant" && Math.log2(Number(mask.op.value) + 1) <= 17;
      return isSmall ? b.op(">>", b.op("*", left, 52429), b.u32(19)) : undefined;
    },
  }),
  folding("shift-folded-as-signed", ">>", (a, b) => a >> b),
  folding("remainder-by-zero-folded", "%", (a, b) => (b === 0 ? a : a % b)),
  cuttingLoops("loops-cut-off-after-4", 4),
  cuttingLoops("loops-cut-off-after-64", 64),
  sharingLoads("loads-shared-across-a-call", (between) => holds(between, isStore)),
  sharingLoads(
    "loads-shared-across-an-alias",
    (between, place) =>
      hasCall(between) || holds(between, (node) => node.kind === "store" && isSame(node.args[0], place)),
  ),
  sharingLoads(
    "loads-shared-across-a-pointer",
    (between, place) =>
      hasCall(between) ||
      holds(between, (node) => node.kind === "store" && isSame(rootOf(node.args[0]), rootOf(place))),
  ),
  sharingLoads("loads-shared-across-a-branch", (between) => hasCall(between) || isStore(between)),
  droppingStores("stores-dropped-before-a-call", (node) => isRead(node) || isJump(node)),
  droppingStores("stores-dropped-before-a-return", (node) => isRead(node) || isCall(node)),
  droppingCalls("storage-barriers-dropped", "storageBarrier"),
  droppingCalls("texture-barriers-dropped", "textureBarrier"),
  onBlocks("only-the-first-barrier-kept", (statements) =>
    statements.filter(
      (each, i) =>
        !calls(each, "workgroupBarrier") || !statements.slice(0, i).some((other) => calls(other, "workgroupBarrier")),
    ),
  ),
  onBlocks("different-barriers-merged", (statements) =>
    statements.filter((each, i) => !calls(each, "storageBarrier") || !calls(statements[i - 1], "workgroupBarrier")),
  ),
  onBlocks("a-loop's-last-barrier-dropped", (statements) =>
    statements.length > 1 && calls(statements.at(-1), "workgroupBarrier") ? statements.slice(0, -1) : statements,
  ),
  ruled("atomic-add-as-load-and-store", {
    builtin({ op, args }, b) {
      if (op.name !== "atomicAdd") return undefined;
      const [place, value] = b.pinAll(args);
      const old = b.let(b.op("atomicLoad", place));
      b.evaluate(b.op("atomicStore", place, b.op("+", old, value)));
      return old;
    },
  }),
  ruled("uniform-load-as-load", {
    builtin: ({ op, args }, b) =>
      op.name === "workgroupUniformLoad" && args[0].type.name.includes("32") && !args[0].type.name.includes("atomic")
        ? b.load(args[0])
        : undefined,
  }),
  ruled("empty-if-drops-its-test", {
    if: ({ args: [, accept, reject] }) => (accept.args.length + reject.args.length === 0 ? [] : undefined),
  }),
  ruled("equal-branches-drop-their-test", {
    if: ({ args: [, accept, reject] }) => (accept.args.length > 0 && isSame(accept, reject) ? accept : undefined),
  }),
  ruled("nested-ifs-merge-eagerly", {
    if(node, b) {
      const [test, accept, reject] = node.args;
      const [inner] = accept.args;
      if (accept.args.length !== 1 || inner.kind !== "if" || reject.args.length + inner.args[2].args.length > 0)
        return undefined;
      return withArgs(inner, [b.op("&", test, inner.args[0]), inner.args[1], reject]);
    },
  }),
  ruled("self-assignment-drops-calls", {
    store: ({ args: [place, value] }) => (value.kind === "load" && isSame(place, value.args[0]) ? [] : undefined),
  }),
  ruled("bounds-check-dropped", {
    if: ({ args: [test, accept, reject] }) =>
      reject.args.length === 0 &&
      test.kind === "builtin" &&
      test.op.name === "<" &&
      test.args[1].kind === "builtin" &&
      test.args[1].op.name === "arrayLength"
        ? accept
        : undefined,
  }),
  ruled("indices-wrap", {
    index: ({ args: [base, at] }, b) =>
      at.kind !== "constant" && at.type === u32 && base.type.kind === "vector"
        ? b.index(base, b.op("%", at, base.type.count))
        : undefined,
  }),
  ruled("round-trip-through-float", {
    convert: ({ type, args: [inner] }) =>
      inner.kind === "convert" && inner.type === f32 && inner.args[0].type === type && type === u32
        ? inner.args[0]
        : undefined,
  }),
  ruled("swizzles-compose-backwards", {
    swizzle: ({ op, args: [inner] }, b) =>
      inner.kind === "swizzle" && op.length === 4 && inner.op.length === 4 && inner.args[0].type === inner.type
        ? b.swizzle(
            inner.args[0],
            inner.op.map((each) => op[each]),
          )
        : undefined,
  }),
  ruled("sample-offset-dropped", {
    builtin: ({ op, args }, b) =>
      op.name === "textureSampleGrad" &&
      args.length === 6 &&
      args[5].kind === "constant" &&
      args[0].type.name === "texture_2d<f32>"
        ? b.op(op, ...args.slice(0, 5))
        : undefined,
  }),
  ruled("sample-at-level-zero", {
    builtin: ({ op, args }, b) =>
      op.name === "textureSample" && args.length === 3 && args[0].type.name === "texture_2d<f32>"
        ? b.op("textureSampleLevel", ...args, b.constant(f32, 0))
        : undefined,
  }),
  onBlocks("code-after-discard-dropped", (statements) =>
    statements
      .filter((each, i) => each.kind !== "store" || statements[i - 1]?.kind !== "discard")
      .filter(
        (each, i, all) =>
          each.kind !== "store" ||
          !(
            all[i - 1]?.kind === "if" &&
            holds(all[i - 1], ({ kind }) => kind === "discard") &&
            each.has & Has.Collective
          ),
      ),
  ),
  onBlocks("derivative-sunk-into-a-branch", (statements) => {
    const at = statements.findIndex(
      (each, i) => each.kind === "let" && each.has & Has.Collective && statements[i + 1]?.kind === "if",
    );
    const [declaration, branch] = [statements[at], statements[at + 1]];
    if (at < 0 || branch.kind !== "if") return statements;
    const [test, accept, reject] = branch.args;
    if ([test, reject, ...statements.slice(at + 2)].some((each) => holds(each, ({ op }) => op === declaration.op)))
      return statements;
    return statements.toSpliced(at, 2, withArgs(branch, [test, make.prepended([declaration], accept), reject]));
  }),
  ruled("variables-hoisted-out-of-loops", {
    loop(node) {
      const [body, continuing] = node.args;
      const hoisted = body.args.filter((each) => each.kind === "var" && each.args.length === 0);
      const rest = rewriteBlock(body, { var: (each) => (hoisted.includes(each) ? [] : undefined) });
      return hoisted.length > 0 ? [...hoisted, withArgs(node, [rest, continuing])] : undefined;
    },
  }),
  onInputs("linear-interpolation-dropped", (io) =>
    io.interpolation === "linear" ? { location: io.location } : undefined,
  ),
  onInputs("centroid-dropped", (io) => (io.sampling === "centroid" ? { ...io, sampling: undefined } : undefined)),
  onFunctions("invariance-dropped", (fn) =>
    fn.resultIo?.invariant ? { ...fn, resultIo: { builtin: "position" } } : fn,
  ),
  onFunctions("workgroup-size-swapped", (fn) => {
    const { entryPoint } = fn;
    return entryPoint?.workgroupSize?.length === 2
      ? { ...fn, entryPoint: { ...entryPoint, workgroupSize: entryPoint.workgroupSize.toReversed() } }
      : fn;
  }),
  onModule("override-ids-dropped", (tree) =>
    tree.overrides.some(({ id }) => id)
      ? { ...tree, overrides: tree.overrides.map((each) => ({ ...each, id: undefined })) }
      : tree,
  ),
  onModule("filters-dropped", (tree) => (tree.filters.length > 0 ? { ...tree, filters: [] } : tree)),
];

export const RIGHT_STRUCTURAL = [
  sharingLoads("loads-shared", ({ has }) => (has & Has.Effect) !== 0),
  droppingStores("stores-dropped", (node) => isRead(node) || isJump(node) || isCall(node)),
  onBlocks("repeated-barriers-merged", (statements) =>
    statements.filter((each, i) => !calls(each, "workgroupBarrier") || !calls(statements[i - 1], "workgroupBarrier")),
  ),
  ruled("negated-branches-swapped", {
    if: (node) => {
      const [test, accept, reject] = node.args;
      return test.kind === "builtin" && test.op.name === "!"
        ? withArgs(node, [test.args[0], reject, accept])
        : undefined;
    },
  }),
  ruled("subtraction-as-atomic-add", {
    builtin: ({ op, args: [place, value] }, b) =>
      op.name === "atomicSub" ? b.op("atomicAdd", place, b.op("-", 0, value)) : undefined,
  }),
];
