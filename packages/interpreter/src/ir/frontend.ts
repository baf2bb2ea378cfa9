import type { FunctionHeader, Graph, Stage, Tree } from "@nanoshade/ir";
import type { Constants, Frontend } from "../machine/executable.ts";
import { GraphCompiler } from "./graph.ts";
import { overrideKey } from "./module.ts";
import { TracedCompiler } from "./traced.ts";
import { TreeCompiler } from "./tree.ts";

export const compilerFor = (module: Tree | Graph, constants: Constants): TreeCompiler | GraphCompiler =>
  module.language === "tree" ? new TreeCompiler(module, constants) : new GraphCompiler(module, constants);

export function irFrontend(module: Tree | Graph): Frontend {
  const functions: readonly FunctionHeader[] = module.functions;
  const entries = functions.filter((fn) => fn.entryPoint);
  return {
    entryPoints: entries.map(({ name, entryPoint }) => ({ name, stage: entryPoint?.stage as Stage })),
    overrideKeys: module.overrides.flatMap((override) => [overrideKey(override), override.name]),
    compile: (entryPoint, constants) => compilerFor(module, constants).compile(entries[entryPoint].symbol),
    compileTraced:
      module.language === "tree"
        ? (entryPoint, constants) => new TracedCompiler(module, constants).compile(entries[entryPoint].symbol)
        : undefined,
  };
}
