import { BUILTIN_VALUES, type StageIo } from "../interface.ts";
import { storedType, type Type } from "../types/type.ts";
import { incidental, inGlobals, inProgram } from "./rows.ts";

const inStageIo = (description: string, removedBy: string, test: (io: StageIo, type: Type) => boolean) =>
  incidental(
    inGlobals(description, removedBy, ({ io, symbol }) => io !== undefined && test(io, storedType(symbol.type))),
  );

/** Whether a built-in variable has another type than `BUILTIN_VALUES` gives it. */
export const isMistypedBuiltin = ({ builtin }: StageIo, type: Type): boolean =>
  builtin !== undefined && builtin !== "clip_distances" && type !== BUILTIN_VALUES[builtin].type;

/** Whether a variable takes a location for each of its parts. */
export const takesManyLocations = ({ location }: StageIo, { kind }: Type): boolean =>
  location !== undefined && (kind === "array" || kind === "matrix");

// biome-ignore format: a table reads best with a row to a line
export const STAGE_IO = {
  "entry-point-signature": inProgram("an entry point with parameters or a result", "lower-entry-point-io", ({ functions }) =>
    functions.some(({ entryPoint, parameters, symbol }) => entryPoint && (parameters.length > 0 || symbol.type.kind !== "void"))),
  "io-variable": inStageIo("a variable in the input or output space", "raise-entry-point-io", () => true),
  "io-block": inStageIo("a structure of inputs or outputs", "split-io-blocks", (io) => io.members !== undefined),
  "mistyped-builtin": inStageIo("a built-in value whose type is not the usual one", "retype-builtins", isMistypedBuiltin),
  "io-composite": inStageIo("an array or a matrix at a location", "flatten-io-composites", takesManyLocations),
  "io-component": inStageIo("an input or an output that starts within a location", "pack-io-components", (io) => (io.component ?? 0) > 0),
  "point-size": inStageIo("a point size", "drop-point-size", (io) => io.foreign === "point_size"),
  "draw-base": inStageIo("a base vertex or a base instance", "zero-draw-bases", (io) => io.foreign === "base_vertex" || io.foreign === "base_instance"),
};
