import {
  type Builder,
  definePass,
  type Expression,
  type Global,
  globalOf,
  mapFunctions,
  mapShared,
  moduleWith,
  partCount,
  pointerTo,
  type StageIo,
  Sym,
  scalarOf,
  stageIo,
  storedType,
  type Tree,
  type Type,
} from "@nanoshade/ir";
import {
  type IoVariable,
  interfaceFinder,
  isOutput,
  MOVES_VARIABLES,
  moveGlobals,
  type StagePair,
  stagePairOf,
  withInterface,
} from "@nanoshade/transform";
import { copyThroughPrivate } from "./copied-io.ts";
import { ioVariableBeside, madePrivate } from "./io-variables.ts";

/** The locations between the stages that WebGPU guarantees. Most Vulkan devices have twice as many. */
const LOCATIONS = 16;

/** The outputs of the vertex stage, and the inputs of the fragment stage, each by its location. */
interface Varyings {
  readonly outputs: ReadonlyMap<number, IoVariable>;
  readonly inputs: ReadonlyMap<number, IoVariable>;
}

function varyingsOf(tree: Tree): Varyings {
  const { vertex, fragment } = stagePairOf(tree) as StagePair;
  const interfaceOf = interfaceFinder(tree);
  const byLocation = (variables: readonly IoVariable[]): Map<number, IoVariable> =>
    new Map(variables.flatMap((each) => (each.io.location === undefined ? [] : [[each.io.location, each]])));
  return {
    outputs: byLocation(interfaceOf(vertex).filter(isOutput)),
    inputs: byLocation(interfaceOf(fragment).filter((each) => !isOutput(each))),
  };
}

const typeOf = ({ symbol }: Global): Type => storedType(symbol.type);

function withAttributes(tree: Tree, changes: ReadonlyMap<Global, StageIo>): Tree {
  const globals = mapShared(tree.globals, (global) => {
    const io = changes.get(global);
    return io ? globalOf(global.symbol, global, stageIo({ ...global.io, ...io })) : global;
  });
  return globals === tree.globals ? tree : moduleWith(tree, { globals });
}

/** An input that only asks for a run per sample needs no value, but WebGPU wants an output for it. */
function addOutputs(tree: Tree): Tree {
  const { outputs, inputs } = varyingsOf(tree);
  const added = [...inputs]
    .filter(([location]) => !outputs.has(location))
    .map(([, input]) => globalOf(new Sym("global", input.name, pointerTo(typeOf(input), "output")), {}, input.io));
  if (added.length === 0) return tree;
  return mapFunctions(moduleWith(tree, { globals: [...tree.globals, ...added] }), (fn) =>
    fn.entryPoint?.stage === "vertex"
      ? withInterface(fn, fn.entryPoint, [...(fn.entryPoint.interface ?? []), ...added.map(({ symbol }) => symbol)])
      : fn,
  );
}

/** The first components of what a variable holds, and then zeros. Of another scalar type, nothing is read. */
function resized(pointer: Expression, type: Type, b: Builder): Expression {
  const held = storedType(pointer.type);
  const [given, wanted] = [partCount(held), partCount(type)];
  if (held.bit !== type.bit) return b.zero(type);
  if (wanted < given) return b.swizzle(b.load(pointer), [0, 1, 2].slice(0, wanted));
  return b.construct(type, [b.load(pointer), ...Array.from({ length: wanted - given }, () => b.zero(scalarOf(type)))]);
}

function matchTypes(tree: Tree): Tree {
  const { outputs, inputs } = varyingsOf(tree);
  const wantedOf = (output: IoVariable): Type => typeOf(inputs.get(output.io.location as number) ?? output);
  const mistyped = [...outputs.values()].filter((output) => wantedOf(output) !== typeOf(output));
  return copyThroughPrivate(tree, mistyped, (variables, privateOf) =>
    variables.map((output) => {
      const variable = ioVariableBeside(output, output.name, wantedOf(output), output.io);
      const copy = (b: Builder): void =>
        b.store(b.use(variable.symbol), resized(privateOf(output, b), typeOf(variable), b));
      return { variable, copy };
    }),
  );
}

function matchInterpolation(tree: Tree): Tree {
  const { outputs, inputs } = varyingsOf(tree);
  const changes = new Map<Global, StageIo>();
  for (const [location, output] of outputs) {
    const { interpolation, sampling } = (inputs.get(location) ?? output).io;
    if (interpolation !== output.io.interpolation || sampling !== output.io.sampling)
      changes.set(output, { interpolation, sampling });
  }
  return withAttributes(tree, changes);
}

/** The host does not see these locations, so if they go too high, those that are read are numbered again. */
function compactLocations(tree: Tree): Tree {
  const { outputs, inputs } = varyingsOf(tree);
  if ([...outputs.keys()].every((location) => location < LOCATIONS)) return tree;
  const changes = new Map<Global, StageIo>();
  for (const [location, [old, input]] of [...inputs].sort(([a], [b]) => a - b).entries())
    changes.set(input, { location }).set(outputs.get(old) as Global, { location });
  const unread = new Set<Global>([...outputs.values()].filter((output) => !changes.has(output)));
  return moveGlobals(withAttributes(tree, changes), (global) => (unread.has(global) ? madePrivate(global) : undefined));
}

/**
 * In Vulkan the fragment stage alone says how a value is interpolated, and may take fewer components than it is given.
 * WebGPU wants both stages to say the same, so the vertex stage follows.
 *
 * Before: `@location(0) var<output> n: vec4f; @location(0) @interpolate(flat) var<input> normal: vec3f;`
 * After:  `var<private> n: vec4f; @location(0) @interpolate(flat) var<output> n_1: vec3f; … n_1 = n.xyz;`
 */
export const matchStageInterface = definePass({
  name: "match-stage-interface",
  summary: "Gives the vertex stage's outputs the types and the interpolation of the fragment stage's inputs",
  requires: [...MOVES_VARIABLES.requires, "io-block", "io-composite", "io-component"],
  introduces: MOVES_VARIABLES.introduces,
  run: (tree) => (stagePairOf(tree) ? compactLocations(matchInterpolation(matchTypes(addOutputs(tree)))) : tree),
});
