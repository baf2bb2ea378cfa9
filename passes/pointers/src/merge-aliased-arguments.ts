import {
  Allowance,
  type Call,
  callGraphOf,
  definePass,
  type Expression,
  FACTS,
  make,
  moduleWith,
  nodeWith,
  passesAlias,
  rewriteBlock,
  type Sym,
  sizeOfFunction,
  type Tree,
  type TreeFunction,
  withBody,
} from "@nanoshade/ir";

/** For each parameter of a copy: the global that it stands for, the position of one that it repeats, or nothing. */
type Pattern = readonly (Sym | number | undefined)[];

interface Copy {
  readonly symbol: Sym;
  readonly pattern: Pattern;
}

function patternOf({ args }: Call): Pattern {
  return args.map(({ type, op }, i) => {
    if (type.kind !== "pointer") return undefined;
    const first = args.findIndex((other) => other.op === op);
    return (op as Sym).kind === "global" ? (op as Sym) : first < i ? first : undefined;
  });
}

class Merger {
  private readonly tree: Tree;
  private readonly globalNumbers: ReadonlyMap<unknown, string>;
  private readonly copies = new Map<Sym, Map<string, Copy>>();
  private readonly calledAsIs = new Set<Sym>();
  private readonly allowance: Allowance;

  constructor(tree: Tree) {
    this.tree = tree;
    this.allowance = new Allowance(tree, "copying functions for their aliased arguments");
    this.globalNumbers = new Map(tree.globals.map(({ symbol }, i) => [symbol, `#${i}`]));
  }

  /** The function and its copies. Its callers must have been through here, so that all the copies are known. */
  merge(fn: TreeFunction): TreeFunction[] {
    const call = (node: Call) => this.call(node);
    const copies = [...(this.copies.get(fn.symbol)?.values() ?? [])].map(({ symbol, pattern }) => {
      const meanings = new Map(
        fn.parameters.map((parameter, i) => {
          const meaning = pattern[i];
          return [parameter.symbol, typeof meaning === "number" ? fn.parameters[meaning].symbol : meaning];
        }),
      );
      const value = ({ op, span }: Expression & { op: Sym }) =>
        meanings.get(op) && make.use(meanings.get(op) as Sym, span);
      const parameters = fn.parameters.filter((_, i) => pattern[i] === undefined);
      return { ...fn, symbol, parameters, body: rewriteBlock(fn.body, { value, call }) };
    });
    if (copies.length > 0 && !this.calledAsIs.has(fn.symbol)) return copies;
    return [withBody(fn, rewriteBlock(fn.body, { call })), ...copies];
  }

  private call(node: Call): Expression | undefined {
    const { op: callee, args, span } = node;
    if (!passesAlias(node)) return void this.calledAsIs.add(callee);
    const pattern = patternOf(node);
    const key = pattern.map((meaning) => this.globalNumbers.get(meaning) ?? meaning).join();
    const copies = this.copies.get(callee) ?? new Map<string, Copy>();
    if (!copies.has(key)) this.allowance.spend(sizeOfFunction(callGraphOf(this.tree).functionOf(callee)), span);
    const copy = copies.get(key) ?? { symbol: callee.with(), pattern };
    this.copies.set(callee, copies.set(key, copy));
    return nodeWith(node, { op: copy.symbol, args: args.filter((_, i) => pattern[i] === undefined) });
  }
}

/**
 * The rule of aliasing forbids a function to write to a variable that it can reach in two ways. So where a call passes
 * one pointer twice, or a pointer to a global, it calls a copy of the function that has only one name for the variable.
 *
 * Before: `fn add(a: ptr<function, u32>, b: ptr<function, u32>) { *a += *b; } … add(&x, &x);`
 * After:  `fn add(a: ptr<function, u32>) { *a += *a; } … add(&x);`
 */
export const mergeAliasedArguments = definePass({
  name: "merge-aliased-arguments",
  summary: "Copies a function for each way in which its pointer arguments may alias",
  requires: ["pointer-let", "pointer-argument"],
  removes: ["aliased-argument", "conflicting-alias"],
  run(tree) {
    if (!FACTS["aliased-argument"].holds(tree)) return tree;
    const merger = new Merger(tree);
    const callersFirst = tree.functions.toReversed().map((fn) => merger.merge(fn));
    return moduleWith(tree, { functions: callersFirst.reverse().flat() });
  },
});
