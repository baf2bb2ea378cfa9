import {
  changingInterface,
  definePass,
  type Global,
  Scalars,
  type Stage,
  type StageIo,
  stageIo,
  storedType,
} from "@nanoshade/ir";
import { type IoVariable, interfaceFinder, isBetweenStages, leavesOf } from "@nanoshade/transform";

/** The attributes that Vulkan wants, if the variable has others. */
function mended(variable: IoVariable, stage: Stage): StageIo | undefined {
  const { io, symbol } = variable;
  if (!isBetweenStages(variable, stage)) {
    return io.interpolation || io.sampling ? { ...io, interpolation: undefined, sampling: undefined } : undefined;
  }
  const mustBeFlat =
    stage === "fragment" && leavesOf(storedType(symbol.type)).some(({ type }) => type.bit & Scalars.integer);
  return mustBeFlat && io.interpolation !== "flat" ? { ...io, interpolation: "flat" } : undefined;
}

/**
 * Vulkan allows interpolation only between the two stages, and wants every integer that a fragment shader reads to be
 * flat. The IR does not say that of built-in values, and some compilers are careless about the rest.
 *
 * Before: `@builtin(sample_index) var<input> sample: i32;`
 * After:  `@builtin(sample_index) @interpolate(flat) var<input> sample: i32;`
 */
export const mendInterpolation = changingInterface(
  ["inputs", "outputs"],
  definePass({
    name: "mend-interpolation",
    summary: "Makes integer inputs of a fragment shader flat, and drops interpolation where Vulkan allows none",
    requires: ["io-block"],
    run(tree) {
      const interfaceOf = interfaceFinder(tree);
      const changed = new Map<Global, Global>();
      for (const fn of tree.functions) {
        for (const variable of interfaceOf(fn)) {
          const io = fn.entryPoint && mended(variable, fn.entryPoint.stage);
          if (io) changed.set(variable, { ...variable, io: stageIo(io) });
        }
      }
      return changed.size === 0 ? tree : { ...tree, globals: tree.globals.map((each) => changed.get(each) ?? each) };
    },
  }),
);
