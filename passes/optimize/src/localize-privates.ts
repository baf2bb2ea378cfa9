import {
  definePass,
  type Global,
  type Graph,
  type GraphFunction,
  globalsOf,
  graphLanguage,
  make,
  mapFunctions,
  type Node,
  type PointerType,
  pointerTo,
  rootOf,
  type Sym,
  storedType,
  type Variable,
  withArgs,
  withBlocks,
  withContents,
} from "@nanoshade/ir";
import { forEachAccess, isValuePath, rebased } from "./support/accesses.ts";
import { rewriteValues } from "./support/values.ts";

/** A larger variable is unlikely to leave memory, and would then only gain a store. */
const MAX_BYTES = 1024;

function isCandidate({ symbol, initializer }: Global): boolean {
  const { space, element } = symbol.type as PointerType;
  return space === "private" && element.size <= MAX_BYTES && (!initializer || initializer.kind === "constant");
}

/** The private variables that only entry points name, and that could leave memory if they were theirs. */
function movable({ globals, functions }: Graph): Map<Sym, Global> {
  const candidates = new Map(globals.filter(isCandidate).map((global) => [global.symbol, global]));
  for (const fn of functions) {
    if (candidates.size === 0) break;
    forEachAccess(fn, (variable, pointer, kind) => {
      if (!fn.entryPoint || kind === "other" || !isValuePath(pointer)) candidates.delete(variable);
    });
  }
  return candidates;
}

function localized(fn: GraphFunction, moved: ReadonlyMap<Sym, Global>): GraphFunction {
  const locals = new Map<unknown, Sym>();
  const stores = [...globalsOf(fn)].flatMap((symbol) => {
    const global = moved.get(symbol);
    if (!global) return [];
    const type = storedType(symbol.type);
    const local = symbol.with({ kind: "var", name: global.name, type: pointerTo(type, "function") });
    locals.set(symbol, local);
    return make.statement("store", undefined, [make.use(local), global.initializer ?? make.zero(type)], symbol.span);
  });
  if (stores.length === 0) return fn;
  const redirected = <N extends Node>(access: N): N | undefined => {
    if (access.kind !== "load" && access.kind !== "store") return undefined;
    const [pointer, ...rest] = access.args;
    const root = rootOf(pointer);
    const local = locals.get(root.op);
    return local && withArgs(access, [rebased(pointer, root, make.reuse(root as Variable, local)), ...rest]);
  };
  const { blocks } = rewriteValues(fn, { value: redirected, instruction: redirected });
  const entry = withContents(blocks[0], [...stores, ...blocks[0].instructions]);
  return withBlocks(fn, blocks.with(0, entry), [...fn.locals, ...locals.values()]);
}

/**
 * An entry point runs once in each invocation, so a private variable that no other function names can be its own.
 * After inlining that is most of them.
 *
 * Before: `var<private> n = 1; @fragment fn main() { n += 2; }`
 * After:  `@fragment fn main() { var n = 1; n += 2; }`
 */
export const localizePrivates = definePass({
  name: "localize-privates",
  summary: "Moves private variables into the entry points that alone use them",
  from: graphLanguage,
  introduces: ["early-failure"],
  run(graph) {
    const moved = movable(graph);
    if (moved.size === 0) return graph;
    const globals = graph.globals.filter(({ symbol }) => !moved.has(symbol));
    return mapFunctions({ ...graph, globals }, (fn) => (fn.entryPoint ? localized(fn, moved) : fn));
  },
});
