import {
  type Builder,
  changingInterface,
  definePass,
  type Expression,
  FACTS,
  type Global,
  Inexpressible,
  isPerSample,
  partCount,
  scalarOf,
  scalarOrVector,
  storedType,
  type Tree,
} from "@nanoshade/ir";
import { firstUse, type IoVariable, isOutput, MOVES_VARIABLES } from "@nanoshade/transform";
import { componentsRead } from "./components-read.ts";
import { type Connection, copyThroughPrivate } from "./copied-io.ts";
import { ioVariableBeside } from "./io-variables.ts";

const slotOf = (global: Global): string => `${isOutput(global)} ${global.io?.location} ${global.io?.blendSource ?? 0}`;
const startOf = ({ io }: IoVariable): number => io.component ?? 0;
const widthOf = ({ symbol }: Global): number => partCount(storedType(symbol.type));

function pack(
  tree: Tree,
  group: readonly IoVariable[],
  pointerTo: (variable: Global, b: Builder) => Expression,
): Connection {
  const [first] = group;
  const scalar = scalarOf(storedType(first.symbol.type));
  const width = Math.max(...group.map((each) => startOf(each) + widthOf(each)));
  const isUnlike = ({ symbol, io }: IoVariable): boolean =>
    storedType(symbol.type).bit !== scalar.bit ||
    (!isOutput(first) && (io.interpolation !== first.io.interpolation || io.sampling !== first.io.sampling));
  if (width > 4 || group.some(isUnlike)) {
    throw new Inexpressible(
      tree,
      `components at location ${first.io.location} that do not make one vector`,
      firstUse(tree.functions, first.symbol),
    );
  }
  const name = `location${first.io.location}`;
  const variable = ioVariableBeside(first, name, scalarOrVector(scalar, width), { ...first.io, component: undefined });
  return {
    variable,
    copy(b) {
      const component = (vector: Expression, i: number): Expression =>
        storedType(vector.type) === scalar ? vector : b.part(vector, i);
      for (const each of group) {
        for (let i = 0; i < widthOf(each); i++) {
          const [own, packed] = [
            component(pointerTo(each, b), i),
            component(b.use(variable.symbol), startOf(each) + i),
          ];
          b.store(isOutput(each) ? packed : own, b.load(isOutput(each) ? own : packed));
        }
      }
    },
  };
}

/**
 * Input and output variables can share a location, each taking some of its four components. In a signature it is one
 * vector, whose width does not depend on which of them are read. A location of which nothing is read is left out.
 *
 * Before: `@location(0) var<input> uv: vec2f; @location(0) @component(2) var<input> fade: f32;`
 * After:  `@location(0) var<input> location0: vec3f; … uv.x = location0.x; uv.y = location0.y; fade = location0.z;`
 */
export const packIoComponents = changingInterface(
  ["inputs", "outputs"],
  definePass({
    name: "pack-io-components",
    summary: "Joins the inputs or outputs that share a location into one vector",
    requires: [...MOVES_VARIABLES.requires, "io-block", "io-composite"],
    removes: ["io-component"],
    introduces: MOVES_VARIABLES.introduces,
    run(tree) {
      if (!FACTS["io-component"].holds(tree)) return tree;
      const shared = new Set(tree.globals.filter(({ io }) => io?.component).map(slotOf));
      const chosen = tree.globals.filter((global) => global.io && shared.has(slotOf(global)));
      const read = componentsRead(tree.functions);
      const matters = (each: IoVariable): boolean => isOutput(each) || read.has(each.symbol) || isPerSample(each.io);
      return copyThroughPrivate(tree, chosen, (variables, pointerTo) =>
        [...new Set(variables.map(slotOf))]
          .map((slot) => variables.filter((each) => slotOf(each) === slot))
          .filter((group) => group.some(matters))
          .map((group) => pack(tree, group, pointerTo)),
      );
    },
  }),
);
