import {
  changingInterface,
  definePass,
  type Global,
  globalOf,
  Inexpressible,
  type PointerType,
  pointerTo,
  type Sym,
} from "@nanoshade/ir";
import { MOVES_VARIABLES, moveGlobals } from "@nanoshade/transform";
import { type InterfaceVariable, interfaceOf } from "../interface.ts";
import { withVariables } from "./stages.ts";

const isBlockArray = ({ blockName, type, storage }: InterfaceVariable): boolean =>
  blockName !== undefined && type.kind === "array" && (storage === "uniform" || storage === "buffer");

function elementOf(array: InterfaceVariable, position: number): InterfaceVariable {
  const { blockName, layout, type } = array;
  const symbol = array.symbol as Sym;
  const { space, access } = symbol.type as PointerType;
  const element = type.kind === "array" ? type.element : type;
  return {
    ...array,
    type: element,
    blockName: `${blockName}[${position}]`,
    layout: { ...layout, binding: layout.binding === undefined ? undefined : layout.binding + position },
    symbol: symbol.with({ name: `${symbol.name}_${position}`, type: pointerTo(element, space, access) }),
  };
}

/**
 * Each element of an array of blocks is a buffer of its own. Those that are never used need none.
 *
 * Before: `uniform Light { vec4 color; } lights[3]; … c = lights[2].color;`
 * After:  `uniform Light { vec4 color; } lights_2; … c = lights_2.color;`
 */
export const splitBlockArrays = changingInterface(
  ["bindings"],
  definePass({
    name: "split-block-arrays",
    summary: "Makes a block of each element of an array of blocks",
    ...MOVES_VARIABLES,
    run(tree) {
      const { variables } = interfaceOf(tree);
      const arrays = new Map(variables.filter(isBlockArray).map((array) => [array.symbol, array]));
      if (arrays.size === 0) return tree;
      const elements = new Map([...arrays.values()].map((array) => [array, new Map<number, InterfaceVariable>()]));
      const split = moveGlobals(tree, ({ symbol }, { element: type }) => {
        const array = arrays.get(symbol);
        const used = array && elements.get(array);
        if (!array || !used) return undefined;
        return {
          storage: {
            type,
            part(_, { position }, b) {
              if (position === undefined || array.type.kind !== "array" || array.type.element.kind === "array")
                throw new Inexpressible(tree, `this index into the array of blocks '${array.blockName}'`, b.span);
              const element = used.get(position) ?? elementOf(array, position);
              used.set(position, element);
              return { pointer: b.use(element.symbol as Sym) };
            },
          },
        };
      });
      const partsOf = (array: InterfaceVariable): InterfaceVariable[] =>
        [...(elements.get(array) ?? [])].sort(([a], [b]) => a - b).map(([, element]) => element);
      const added: Global[] = variables.flatMap(partsOf).map(({ symbol }) => globalOf(symbol as Sym, {}));
      return withVariables(
        { ...split, globals: [...split.globals, ...added] },
        variables.flatMap((each) => (isBlockArray(each) ? partsOf(each) : [each])),
      );
    },
  }),
);
