import {
  definePass,
  FACTS,
  fold,
  type Global,
  globalOf,
  Has,
  isPerSample,
  isZero,
  make,
  rewrite,
  type StructType,
  type Sym,
  sharesLocation,
  stageIo,
  storedType,
} from "@nanoshade/ir";
import {
  type IoVariable,
  isOutput,
  locationsOf,
  MOVES_VARIABLES,
  type Place,
  redirecting,
  replaceGlobals,
} from "@nanoshade/transform";
import { ioVariableBeside } from "./io-variables.ts";

/** Finds the variables that one block is split into. */
class Splitter {
  readonly variables: IoVariable[] = [];
  readonly used = new Set<Sym>();
  private nextLocation = 0;

  split(variable: IoVariable): Place {
    const { symbol, name, io, initializer } = variable;
    const type = storedType(symbol.type);
    this.nextLocation = io.location ?? this.nextLocation;
    if (!io.members) {
      const isBuiltin = io.builtin !== undefined || io.foreign !== undefined;
      this.variables.push(
        isBuiltin
          ? variable
          : (globalOf(symbol, variable, stageIo({ ...io, location: this.nextLocation })) as IoVariable),
      );
      if (!isBuiltin) this.nextLocation += locationsOf(type);
      return { pointer: make.use(symbol) };
    }
    const places = io.members.map((own, i) => {
      const member = (type as StructType).members[i];
      const isBuiltin = own.builtin !== undefined || own.foreign !== undefined;
      const { interpolation = io.interpolation, sampling = io.sampling } = own;
      const builtinName = /^member\d+$/.test(member.name) ? (own.builtin ?? own.foreign) : member.name;
      const part = ioVariableBeside(
        variable,
        (isBuiltin && builtinName) || `${name}_${member.name}`,
        member.type,
        isBuiltin ? own : { ...own, interpolation, sampling },
      );
      if (!initializer) return this.split(part);
      const start = initializer.kind === "construct" ? initializer.args[i] : fold(make.member(initializer, i));
      return this.split({ ...part, initializer: start });
    });
    return {
      pointer: make.use(symbol),
      storage: {
        type,
        part: (_, { position = 0 }, b) => {
          const { pointer, storage } = places[position];
          this.used.add(pointer.op as Sym);
          return { pointer: b.use(pointer.op as Sym), storage };
        },
      },
    };
  }

  /** `gl_PerVertex` declares built-ins that most shaders never write. The next stage may expect any other output. */
  isNeeded(variable: IoVariable): boolean {
    const { symbol, io, initializer } = variable;
    const { builtin, location } = io;
    const startsWritten = initializer && !(initializer.kind === "constant" && isZero(initializer.op.value));
    return (
      startsWritten ||
      isPerSample(io) ||
      sharesLocation(io) ||
      this.used.has(symbol) ||
      (isOutput(variable) && (builtin === "position" || location !== undefined))
    );
  }
}

/**
 * GLSL groups inputs and outputs in blocks such as `gl_PerVertex`, which may nest, while a signature needs them in one
 * flat list.
 *
 * Before: `var<output> v: gl_PerVertex; … v.gl_Position = p;`
 * After:  `@builtin(position) var<output> gl_Position: vec4f; … gl_Position = p;`
 */
export const splitIoBlocks = definePass({
  name: "split-io-blocks",
  summary: "Makes a variable of each member of a structure of inputs or outputs",
  requires: MOVES_VARIABLES.requires,
  removes: ["io-block"],
  introduces: [
    ...MOVES_VARIABLES.introduces,
    "mistyped-builtin",
    "io-composite",
    "io-component",
    "point-size",
    "draw-base",
    "non-finite-initializer",
  ],
  run(tree) {
    if (!FACTS["io-block"].holds(tree)) return tree;
    const blocks = tree.globals
      .filter((global): global is IoVariable => global.io?.members !== undefined)
      .map((block) => {
        const splitter = new Splitter();
        return { symbol: block.symbol, splitter, place: splitter.split(block) };
      });
    const places = new Map(blocks.map(({ symbol, place }) => [symbol, place]));
    const split = rewrite(redirecting(tree, Has.StageIo, (variable) => places.get(variable)))(tree);
    const needed = (splitter: Splitter): Global[] =>
      splitter.variables.filter((variable) => splitter.isNeeded(variable));
    return replaceGlobals(split, new Map(blocks.map(({ symbol, splitter }) => [symbol, needed(splitter)])));
  },
});
