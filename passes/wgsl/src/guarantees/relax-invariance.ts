import type { Global } from "@nanoshade/ir";
import {
  changingInterface,
  definePass,
  EXTENSION_FACTS,
  type Expression,
  globalOf,
  lose,
  moduleWith,
  type Node,
  type RelaxOption,
  rootOf,
  type Sym,
  stageIo,
  type Tree,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { isCompound, rounds, takingFrom } from "./support/arithmetic.ts";
import { liveCodeOf } from "./support/live-code.ts";
import { ValueFlow } from "./support/value-flow.ts";

const isMarked = ({ io }: Global): boolean => !!io?.invariant && io.builtin !== "position";

/** The first store to one of these outputs of a value that two compilations could compute differently. */
function firstUnsteadyStore(tree: Tree, outputs: ReadonlySet<unknown>): Node | undefined {
  const flow = new ValueFlow(tree, true);
  const operations = flow.nodes.filter(rounds);
  const takesAny = takingFrom(tree, flow, operations);
  const unsteady = flow.after(operations.filter((node) => isCompound(node) || takesAny(node)));
  return flow.nodes.find((node) => node.kind === "store" && outputs.has(rootOf(node.args[0]).op) && unsteady.has(node));
}

/**
 * WGSL can ask that only a position be computed alike in every shader. Any other output loses the mark if a compiler
 * has no choice in how to compute it. Otherwise the shader is refused, unless `relax` has "invariant".
 *
 * Accepts: `invariant out vec4 v; … v = p * 2.0;`
 * Rejects: `invariant out vec4 v; … v = m * p;`
 */
export const relaxInvariance = changingInterface(
  ["outputs"],
  definePass({
    name: "relax-invariance",
    summary: "Drops Invariant from an output that cannot vary, and refuses any other but a position",
    requires: [...EXTENSION_FACTS, "pointer-let", "pointer-argument", "io-block"],
    run(tree: Tree, context: Context<RelaxOption>) {
      if (!tree.globals.some(isMarked)) return tree;
      const store = firstUnsteadyStore(
        liveCodeOf(tree),
        new Set(tree.globals.filter(isMarked).map(({ symbol }) => symbol)),
      );
      if (store) {
        const { name } = rootOf(store.args[0] as Expression).op as Sym;
        const message = `WGSL cannot express the decoration Invariant on '${name}', which is not a position`;
        lose(tree, { guarantee: "invariant", message, span: store.span }, context);
      }
      const unmarked = (global: Global): Global =>
        globalOf(global.symbol, global, stageIo({ ...global.io, invariant: undefined }));
      return moduleWith(tree, {
        globals: tree.globals.map((global) => (isMarked(global) ? unmarked(global) : global)),
      });
    },
  }),
);
