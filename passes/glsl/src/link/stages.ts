/** What the passes over the interface share. */
import { type ByStage, eachStage, type Global, type Sym, type Tree } from "@nanoshade/ir";
import { type InterfaceVariable, interfaceOf, stageInterface } from "../interface.ts";
import { isEs } from "../syntax.ts";

export type Stages = ByStage<Tree>;

export const treesOf = (stages: Stages): Tree[] => eachStage(stages).map(([, tree]) => tree);

export const isEsStage = (tree: Tree): boolean => isEs(interfaceOf(tree).version);

/** `check-links` has seen to it that the stages agree in this. */
export const areEs = (stages: Stages): boolean => isEsStage(treesOf(stages)[0]);

export const isBuiltIn = ({ name }: InterfaceVariable): boolean => name.startsWith("gl_");

export const isLoose = ({ storage, blockName }: InterfaceVariable): boolean =>
  storage === "uniform" && blockName === undefined;

/** The name by which the host and the other stages know a variable. */
export const linkNameOf = ({ blockName, name }: InterfaceVariable): string => blockName ?? name;

export const globalsBySymbol = ({ globals }: Tree): ReadonlyMap<Sym | undefined, Global> =>
  new Map(globals.map((global) => [global.symbol, global]));

/** A variable whose data the Tree still has. */
export interface Active extends InterfaceVariable {
  readonly global: Global;
}

export function activeVariables(tree: Tree | undefined, test: (variable: InterfaceVariable) => boolean): Active[] {
  if (!tree) return [];
  const globals = globalsBySymbol(tree);
  return interfaceOf(tree).variables.flatMap((variable) => {
    const global = test(variable) && globals.get(variable.symbol);
    return global ? [{ ...variable, global }] : [];
  });
}

export const withVariables = (tree: Tree, variables: readonly InterfaceVariable[]): Tree =>
  stageInterface.put(tree, { ...interfaceOf(tree), variables });

/** A uniform that a pass adds. With a `blockName` it is a block. */
export function addedUniform(symbol: Sym, blockName?: string): InterfaceVariable {
  const { name, span, type } = symbol;
  return {
    name,
    type: type.kind === "pointer" ? type.element : type,
    precision: undefined,
    layout: { packing: "std140" },
    qualifiers: new Set(),
    span,
    storage: "uniform",
    blockName,
    symbol,
    handles: [],
    isUsed: true,
  };
}
