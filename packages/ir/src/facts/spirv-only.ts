import { BUILTIN_VALUES, type StageIo } from "../interface.ts";
import { MAX_OVERRIDE_ID } from "../limits.ts";
import type { Global } from "../module.ts";
import { hasStrictFloats, isMixedSignAtomic, orderingOf, passesAlias, startsNonFinite } from "../pitfalls.ts";
import { Has } from "../tree/features.ts";
import type { Node } from "../tree/node.ts";
import { type PointerType, storedType, Trait, type Type } from "../types/type.ts";
import { fact, inBodies, type Program } from "./fact.ts";
import { hasNode } from "./has-node.ts";
import { hasConflictingAlias, hasInvalidConstant } from "./rejected.ts";
import { strayRoundings } from "./stray-roundings.ts";

const inGlobals = (description: string, removedBy: string | undefined, test: (global: Global) => boolean) =>
  fact(description, removedBy, ({ globals }) => {
    for (let i = 0; i < globals.length; i++) if (test(globals[i])) return true;
    return false;
  });

const inLayouts = (trait: number, description: string, removedBy: string | undefined) =>
  fact(description, removedBy, ({ globals }) => {
    for (let i = 0; i < globals.length; i++)
      if ((globals[i].symbol.type as PointerType).element.traits & trait) return true;
    return false;
  });

const inStageIo = (description: string, removedBy: string, test: (io: StageIo, type: Type) => boolean | undefined) =>
  fact(description, removedBy, ({ globals }) => {
    for (let i = 0; i < globals.length; i++) {
      const { io, symbol } = globals[i];
      if (io !== undefined && test(io, storedType(symbol.type))) return true;
    }
    return false;
  });

/** Whether a built-in variable has another type than WGSL gives it. */
export const isMistypedBuiltin = ({ builtin }: StageIo, type: Type): boolean =>
  builtin !== undefined && builtin !== "clip_distances" && type !== BUILTIN_VALUES[builtin].type;

/** Whether a variable takes a location for each of its parts. */
export const takesManyLocations = ({ location }: StageIo, { kind }: Type): boolean =>
  location !== undefined && (kind === "array" || kind === "matrix");

function hasUnusableId({ overrides }: Program): boolean {
  if (overrides.length === 0) return false;
  const ids = overrides.map(({ id }) => id ?? -1).filter((id) => id >= 0);
  return new Set(ids).size < ids.length || ids.some((id) => id > MAX_OVERRIDE_ID);
}

/** What SPIR-V can say and WGSL cannot. */
// biome-ignore format: a table reads best with a row to a line
export const SPIRV_ONLY = {
  "shared-override-id": fact("two overrides with one id, or an id that WGSL does not allow", "separate-override-ids", hasUnusableId),
  "io-variable": inStageIo("a variable in the input or output space", "raise-entry-point-io", () => true),
  "foreign-layout": inLayouts(Trait.ForeignLayout, "a buffer whose layout is not WGSL's", undefined),
  "foreign-builtin": inBodies(Has.ForeignBuiltin, "a builtin that WGSL has no name for", "emulate-builtins"),
  "execution-mode": fact("an execution mode that WGSL cannot state", "relax-execution-modes", ({ functions }) => functions.some(({ entryPoint }) => entryPoint?.modes)),
  "atomic-cast": inBodies(Has.AtomicCast, "an atomic operation on a plain integer", "infer-atomics"),
};

const inNodes = (features: number, description: string, removedBy: string | undefined, test: (node: Node) => boolean) =>
  fact(description, removedBy, (program) => hasNode(program, features, test));

/** No summary bit tells of a kill, so this looks at each statement, though at no expression. */
function isOrHoldsKill(node: Node): boolean {
  if (node.kind === "discard") return node.op !== undefined;
  return (
    node.kind !== "store" && node.type.kind === "void" && (node.has & Has.Effect) !== 0 && node.args.some(isOrHoldsKill)
  );
}

const hasKillStatement = ({ functions }: Program): boolean =>
  functions.some((fn) =>
    "body" in fn ? isOrHoldsKill(fn.body) : fn.blocks.some(({ instructions }) => instructions.some(isOrHoldsKill)),
  );

/** The ways in which a layout can be foreign. */
// biome-ignore format: a table reads best with a row to a line
export const LAYOUT_PARTS = {
  "row-major-matrix": inLayouts(Trait.HasRowMajorMatrix, "a matrix that is stored by rows", "transpose-row-major-matrices"),
  "matrix-stride": inLayouts(Trait.HasMatrixStride, "a matrix with a stride of its own", "split-strided-matrices"),
  "misaligned-part": inLayouts(Trait.HasMisalignedPart, "a vector where WGSL's alignment does not allow one", "split-misaligned-vectors"),
  "array-stride": inLayouts(Trait.HasArrayStride, "an array with a stride of its own", "pad-array-elements"),
  "misplaced-member": inLayouts(Trait.HasMisplacedMember, "a structure whose members are out of order, or start late", "place-members"),
};

/** The rest of what would make WGSL invalid or wrong. Most are a part of another fact, with a pass of their own. */
// biome-ignore format: a table reads best with a row to a line
export const UNPRINTABLE = {
  "io-block": inStageIo("a structure of inputs or outputs", "split-io-blocks", (io) => io.members !== undefined),
  "mistyped-builtin": inStageIo("a built-in value whose type is not WGSL's", "retype-builtins", isMistypedBuiltin),
  "io-composite": inStageIo("an array or a matrix at a location", "flatten-io-composites", takesManyLocations),
  "io-component": inStageIo("an input or an output that starts within a location", "pack-io-components", (io) => (io.component ?? 0) > 0),
  "point-size": inStageIo("a point size", "drop-point-size", (io) => io.foreign === "point_size"),
  "draw-base": inStageIo("a base vertex or a base instance", "zero-draw-bases", (io) => io.foreign?.startsWith("base")),
  "mixed-sign-atomic": inNodes(Has.AtomicCast, "an atomic minimum or maximum of the other signedness than its memory", "retry-atomics", isMixedSignAtomic),
  "float-controls": inNodes(Has.ForeignBuiltin, "an operation on floats that must be computed as it is written", "relax-float-controls", hasStrictFloats),
  "stray-rounding": fact("a rounding mode that SPIR-V for Vulkan cannot mark", "emulate-stray-roundings", (program) => strayRoundings(program).length > 0),
  "memory-ordering": inNodes(Has.ForeignBuiltin, "a barrier or an atomic with a scope and an order of its own", "lower-barriers", (node) => orderingOf(node) !== undefined),
  "kill-statement": fact("a discard that ends the invocation", undefined, hasKillStatement),
  "non-finite-initializer": inGlobals("a variable that starts as an infinity or a NaN", "defer-non-finite-initializers", startsNonFinite),
  "conflicting-alias": fact("a call that reaches one variable in two ways, and writes to it", "merge-aliased-arguments", hasConflictingAlias),
  "invalid-constant": fact("a constant operand or a const-expression that WGSL rejects", "defer-early-failures", hasInvalidConstant),
};

/** Valid WGSL can have these too, and means what it says by them. They only matter for what was ported or optimized. */
// biome-ignore format: a table reads best with a row to a line
export const SPIRV_PITFALLS = {
  "aliased-argument": inNodes(Has.Call, "a call that may reach one variable in two ways", "merge-aliased-arguments", passesAlias),
  "early-failure": inBodies(Has.EarlyFailure, "an expression that WGSL would evaluate, and may reject, before it runs", "defer-early-failures"),
};
