import {
  arrayOf,
  Builder,
  changingInterface,
  definePass,
  type Expression,
  partCount,
  scalarOf,
  type Type,
  vectorOf,
} from "@nanoshade/ir";
import { asType, isOutput, MOVES_VARIABLES, moveGlobals, type Storage, stored } from "@nanoshade/transform";
import { interfaceOf } from "../interface.ts";
import { isEsStage } from "./stages.ts";

function widened(type: Type): Storage | undefined {
  if (type.kind === "array") {
    const element = widened(type.element);
    return element && asType(arrayOf(element.type, type.count), element);
  }
  if (partCount(type) === 4) return undefined;
  const color = vectorOf(scalarOf(type), 4);
  if (type.kind === "vector") return asType(color);
  return {
    type: color,
    read: (pointer, b) => b.load(b.part(pointer, 0)),
    write: (pointer, value, b) => b.store(b.part(pointer, 0), value),
  };
}

const opaqueBlack = (type: Type, b: Builder): Expression =>
  b.constant(type, type.kind === "array" ? Array.from({ length: type.count }, () => [0, 0, 0, 1]) : [0, 0, 0, 1]);

/**
 * WebGL lets an output have fewer channels than its target, and WebGPU makes no such pipeline. Four suit any target.
 *
 * Before: `out float depth; … depth = d;`
 * After:  `out vec4 depth = vec4(0, 0, 0, 1); … depth.x = d;`
 */
export const widenColors = changingInterface(
  ["outputs", "io-types"],
  definePass({
    name: "widen-colors",
    summary: "Gives each output of a fragment shader four channels",
    ...MOVES_VARIABLES,
    run(tree) {
      if (!isEsStage(tree) || interfaceOf(tree).stage !== "fragment") return tree;
      return moveGlobals(tree, (global, { element }) => {
        const storage = isOutput(global) && global.io?.location !== undefined ? widened(element) : undefined;
        return storage && stored({ ...global, initializer: opaqueBlack(storage.type, new Builder()) }, storage);
      });
    },
  }),
);
