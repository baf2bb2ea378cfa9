import {
  callGraphOf,
  definePass,
  type Graph,
  globalsOf,
  graphLanguage,
  type Sym,
  sameItems,
  walk,
} from "@nanoshade/ir";

function namedConstants({ functions, globals, overrides }: Graph): Set<Sym | undefined> {
  const roots = [
    ...[...globals, ...overrides].map(({ initializer }) => initializer),
    ...functions.flatMap(({ entryPoint }) => [...(entryPoint?.workgroupSize ?? []), entryPoint?.subgroupSize]),
    ...functions.flatMap(({ blocks }) => blocks.flatMap(({ instructions, exit }) => [...instructions, exit.value])),
  ];
  const named = new Set<Sym | undefined>();
  for (const root of roots) if (root) walk(root, (node) => node.kind === "constant" && named.add(node.op.name));
  return named;
}

/**
 * Removes the functions, variables, constants and structures that no entry point needs. Overrides stay, since the
 * host may set any of them. A module with no entry point is a library, and stays whole.
 *
 * Before: `fn unused() {} var<private> spare: f32; @fragment fn main() {}`
 * After:  `@fragment fn main() {}`
 */
export const removeUnusedDeclarations = definePass({
  name: "remove-unused-declarations",
  summary: "Removes the declarations that no entry point needs",
  from: graphLanguage,
  run(graph) {
    if (!graph.functions.some((fn) => fn.entryPoint)) return graph;
    const calls = callGraphOf(graph);
    const reached = calls.reachedFrom(calls.roots);
    const functions = graph.functions.filter((fn) => reached.has(fn));
    const used = new Set(functions.flatMap((fn) => [...globalsOf(fn), ...(fn.entryPoint?.interface ?? [])]));
    const globals = graph.globals.filter(({ symbol }) => used.has(symbol));
    const named = graph.constants.length > 0 ? namedConstants({ ...graph, functions, globals }) : undefined;
    const constants = graph.constants.filter(({ symbol }) => named?.has(symbol));
    const isSame =
      sameItems(functions, graph.functions) &&
      sameItems(globals, graph.globals) &&
      sameItems(constants, graph.constants);
    // A structure that is not listed is declared if it is needed.
    return isSame && graph.structs.length === 0 ? graph : { ...graph, functions, globals, constants, structs: [] };
  },
});
