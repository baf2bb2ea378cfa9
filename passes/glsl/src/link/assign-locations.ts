import {
  definePass,
  type Global,
  globalOf,
  Inexpressible,
  mapStages,
  moduleWith,
  partCount,
  type StageIo,
  type Sym,
  scalarOf,
  stageIo,
  type Tree,
  type Type,
  treeStagesLanguage,
} from "@nanoshade/ir";
import { type Context, SourceError } from "@nanoshade/pipeline";
import { madePrivate } from "@nanoshade/stage-io";
import { locationsOf, moveGlobals } from "@nanoshade/transform";
import { interfaceOf } from "../interface.ts";
import { outputFinder } from "./check-links.ts";
import type { InterfaceOptions } from "./options.ts";
import { type Active, activeVariables, areEs, isBuiltIn, linkNameOf, type Stages } from "./stages.ts";

/** The attributes, and the values between the stages, that WebGPU guarantees. */
const LOCATIONS = 16;

/** Each of these inputs takes the room of one value between the stages. */
const COUNTED_BUILTINS: readonly unknown[] = ["front_facing", "sample_index", "sample_mask", "primitive_index"];

type Place = Pick<StageIo, "location" | "component">;

const declared = (tree: Tree | undefined, storage: "in" | "out"): Active[] =>
  activeVariables(tree, (each) => each.storage === storage && !isBuiltIn(each));

const run = (start: number, length: number): number[] => Array.from({ length }, (_, i) => start + i);

function placeAttributes(attributes: Active[], { attributeLocations = {} }: InterfaceOptions): [Active, Place][] {
  const holders = new Map<number, string>();
  const chosen = ({ name, layout }: Active): number | undefined =>
    layout.location ?? (Object.hasOwn(attributeLocations, name) ? attributeLocations[name] : undefined);
  const chosenFirst = attributes.toSorted((a, b) => +(chosen(a) === undefined) - +(chosen(b) === undefined));
  return chosenFirst.map((attribute) => {
    const { name, type, span } = attribute;
    const count = locationsOf(type);
    const holderFrom = (start: number): string | undefined =>
      run(start, count)
        .map((i) => holders.get(i))
        .find(Boolean);
    const location = chosen(attribute) ?? run(0, LOCATIONS - count + 1).find((start) => !holderFrom(start));
    if (location === undefined)
      throw new SourceError("link", `the attribute '${name}' finds no room in ${LOCATIONS} locations`, span);
    const holder = holderFrom(location);
    if (holder) throw new SourceError("link", `the attributes '${holder}' and '${name}' share a location`, span);
    for (const i of run(location, count)) holders.set(i, name);
    return [attribute, { location }];
  });
}

const leafOf = (type: Type): Type => (type.kind === "array" || type.kind === "matrix" ? leafOf(type.element) : type);

const widthOf = ({ type }: Active): number => (leafOf(type).kind === "struct" ? 4 : partCount(leafOf(type)));

/** Values can share a location only if they are of one scalar type, and are interpolated alike. */
function kindOf({ type, global: { io } }: Active): string {
  const leaf = leafOf(type);
  return leaf.kind === "struct" ? "" : `${scalarOf(leaf).name} ${io?.interpolation} ${io?.sampling}`;
}

/** Puts narrow values side by side, the widest first, as WebGL does. */
function packed(tree: Tree, varyings: Active[], room: number): [Active, Place][] {
  const rows = run(0, room).map(() => ({ kind: "", taken: 0 }));
  const sorted = varyings.toSorted((a, b) => widthOf(b) - widthOf(a) || locationsOf(b.type) - locationsOf(a.type));
  return sorted.map((varying) => {
    const [count, width, kind] = [locationsOf(varying.type), widthOf(varying), kindOf(varying)];
    for (let location = 0; location + count <= room; location++) {
      const covered = rows.slice(location, location + count);
      const component = Math.max(...covered.map(({ taken }) => taken));
      if (component + width > 4 || covered.some((row) => row.taken > 0 && row.kind !== kind)) continue;
      for (const row of covered) Object.assign(row, { kind, taken: component + width });
      return [varying, { location, component }];
    }
    const feature = `more than ${room} vectors of varyings: '${linkNameOf(varying)}' finds no room`;
    throw new Inexpressible(tree, feature, varying.span);
  });
}

function placeVaryings(tree: Tree, varyings: Active[], isLinked: boolean): [Active, Place][] {
  const room = LOCATIONS - tree.globals.filter(({ io }) => COUNTED_BUILTINS.includes(io?.builtin)).length;
  const isFixed = ({ layout }: Active): boolean => !isLinked && layout.location !== undefined;
  const fixed = varyings.filter(isFixed);
  let next = Math.max(0, ...fixed.map(({ layout, type }) => (layout.location as number) + locationsOf(type)));
  const places = varyings.map((varying): [Active, Place] => {
    const location = isFixed(varying) ? varying.layout.location : next;
    if (!isFixed(varying)) next += locationsOf(varying.type);
    return [varying, { location }];
  });
  return next <= room || fixed.length > 0 ? places : packed(tree, varyings, room);
}

function placed(tree: Tree, places: ReadonlyMap<Sym | undefined, Place>): Tree {
  const place = (global: Global): Global =>
    places.has(global.symbol)
      ? globalOf(global.symbol, global, stageIo({ ...global.io, ...places.get(global.symbol) }))
      : global;
  const unread = new Set(declared(tree, "out").flatMap(({ symbol }) => (places.has(symbol) ? [] : [symbol])));
  return moveGlobals(moduleWith(tree, { globals: tree.globals.map(place) }), (global) =>
    unread.has(global.symbol) ? madePrivate(global) : undefined,
  );
}

/**
 * GLSL ES joins an output to the input of the same name, and leaves attributes to the linker. Here each gets a number.
 * An output that the fragment stage does not read becomes private, and varyings are packed if they would not fit otherwise.
 *
 * Before: `out vec3 spare; out vec2 uv;` with `in vec2 uv;`
 * After:  `vec3 spare; layout(location = 0) out vec2 uv;` with `layout(location = 0) in vec2 uv;`
 */
export const assignLocations = definePass({
  name: "assign-locations",
  summary: "Numbers the attributes, the varyings and the outputs of GLSL ES",
  from: treeStagesLanguage,
  run(stages: Stages, { options }: Context<InterfaceOptions>) {
    if (!areEs(stages)) return stages;
    const { vertex, fragment } = stages;
    const places = new Map<Sym | undefined, Place>();
    for (const [{ symbol }, place] of placeAttributes(declared(vertex, "in"), options)) places.set(symbol, place);
    for (const { symbol, layout } of declared(fragment, "out")) places.set(symbol, { location: layout.location ?? 0 });
    const last = fragment ?? vertex;
    const varyings = fragment ? declared(fragment, "in") : declared(vertex, "out");
    const outputOf = vertex && fragment && outputFinder(interfaceOf(vertex));
    for (const [varying, place] of last ? placeVaryings(last, varyings, !!outputOf) : [])
      places.set(varying.symbol, place).set(outputOf?.(varying)?.symbol, place);
    return mapStages(stages, (tree) => placed(tree, places));
  },
});
