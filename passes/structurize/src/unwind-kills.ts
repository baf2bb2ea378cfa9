import {
  type BasicBlock,
  basicBlock,
  bool,
  callGraphOf,
  callsOf,
  definePass,
  type Exit,
  type Expression,
  type Graph,
  type GraphFunction,
  globalOf,
  graphLanguage,
  type Instruction,
  isKill,
  make,
  mapFunctions,
  moduleWith,
  type Node,
  type Phi,
  pointerTo,
  rewriteBlock,
  Sym,
  voidType,
} from "@nanoshade/ir";
import { NO_SPAN } from "@nanoshade/pipeline";
import { truth } from "./statements.ts";

const exitOf = (kind: Exit["kind"], value?: Expression, targets: readonly number[] = make.NO_ARGS): Exit => ({
  kind,
  value,
  targets,
  selectors: undefined,
});

const DISCARD = make.statement("discard", undefined, make.NO_ARGS, NO_SPAN);

const returnFrom = ({ symbol: { type } }: GraphFunction): Exit =>
  exitOf("return", type === voidType ? undefined : make.zero(type));

/** The functions that are called, and from which the invocation may not come back. */
function killersIn(graph: Graph): Set<Sym> {
  const killers = new Set<Sym>();
  for (const fn of graph.functions) {
    if (fn.entryPoint) continue;
    const kills =
      fn.blocks.some(({ exit }) => isKill(exit)) ||
      (killers.size > 0 && callsOf(fn).some((callee) => killers.has(callee)));
    if (kills && callGraphOf(graph).callersOf(fn).length > 0) killers.add(fn.symbol);
  }
  return killers;
}

class Unwinder {
  private readonly killers: ReadonlySet<unknown>;
  private readonly flag: Expression;

  constructor(killers: ReadonlySet<Sym>, flag: Sym) {
    this.killers = killers;
    this.flag = make.use(flag);
  }

  unwind(fn: GraphFunction): GraphFunction {
    const isKiller = this.killers.has(fn.symbol);
    if (!isKiller && !callsOf(fn).some((callee) => this.killers.has(callee))) return fn;
    const cuts = fn.blocks.map((block) => this.cut(block));
    // Each piece but the last is followed by a block that returns.
    const starts = [0];
    for (const { pieces } of cuts) starts.push(starts[starts.length - 1] + 2 * pieces.length - 1);
    const blocks = fn.blocks.flatMap(({ phis, merge, continuing, exit }, position) => {
      const { pieces, value } = cuts[position];
      return pieces.flatMap((instructions, i) => {
        const here = starts[position] + 2 * i;
        const isLast = i === pieces.length - 1;
        const incoming = ({ symbol, incoming }: Phi): Phi => ({
          symbol,
          incoming: incoming.map(({ from, value }) => ({ from: starts[from + 1] - 1, value })),
        });
        // A loop's marks belong where it starts, and a selection's where it branches.
        const hasMarks = merge !== undefined && (continuing === undefined ? isLast : i === 0);
        const head = {
          phis: i === 0 ? phis.map(incoming) : make.NO_ARGS,
          merge: hasMarks ? starts[merge] : isLast ? undefined : here + 2,
          continuing: hasMarks && continuing !== undefined ? starts[continuing] : undefined,
        };
        if (isLast && isKiller && isKill(exit)) {
          return basicBlock({ ...head, instructions: [...instructions, DISCARD, this.raise()], exit: returnFrom(fn) });
        }
        if (isLast)
          return basicBlock({
            ...head,
            instructions,
            exit: { ...exit, value, targets: exit.targets.map((target) => starts[target]) },
          });
        return [
          basicBlock({ ...head, instructions, exit: exitOf("branch", make.load(this.flag), [here + 1, here + 2]) }),
          basicBlock({ phis: [], instructions: [], merge: undefined, continuing: undefined, exit: returnFrom(fn) }),
        ];
      });
    });
    return { ...fn, blocks };
  }

  private raise(): Instruction {
    return make.statement("store", undefined, [this.flag, truth(true)], NO_SPAN);
  }

  /** A block's code in pieces that each end with a call that may kill, but for the last, and the value of its exit. */
  private cut({ instructions, exit }: BasicBlock): { pieces: Instruction[][]; value: Expression | undefined } {
    const ending = exit.value ? [make.statement("return", undefined, [exit.value], NO_SPAN)] : [];
    const kills = ({ kind, op }: Node): boolean => kind === "call" && this.killers.has(op);
    const { args } = rewriteBlock(make.block([...instructions, ...ending]), {
      call: (call, b) => (kills(call) && call.type !== voidType ? b.let(call, "") : undefined),
    });
    const pieces: Instruction[][] = [[]];
    for (const instruction of args.slice(0, args.length - ending.length) as Instruction[]) {
      pieces[pieces.length - 1].push(instruction);
      if (instruction.args.some(kills)) pieces.push([]);
    }
    return { pieces, value: exit.value && (args[args.length - 1].args[0] as Expression) };
  }
}

export function withKillsUnwound(graph: Graph): Graph {
  const killers = killersIn(graph);
  if (killers.size === 0) return graph;
  const flag = new Sym("global", "killed", pointerTo(bool, "private"));
  const unwinder = new Unwinder(killers, flag);
  return mapFunctions(moduleWith(graph, { globals: [...graph.globals, globalOf(flag, {})] }), (fn) =>
    unwinder.unwind(fn),
  );
}

/**
 * A `discard` does not end an invocation: only a return from its entry point does. So a function that kills raises
 * a flag and returns, and each of its callers then returns too.
 *
 * Before: `fn clip() { kill } … clip(); next();`
 * After:  `fn clip() { discard; killed = true; return; } … clip(); if killed { return; } next();`
 */
export const unwindKills = definePass({
  name: "unwind-kills",
  summary: "Makes a kill in a called function return from every caller",
  from: graphLanguage,
  run: withKillsUnwound,
});
