import { arrayOf, changingInterface, definePass, partCount, scalarOf, type Type, vectorOf } from "@nanoshade/ir";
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

/**
 * WebGL lets an output have fewer channels than its target, and WebGPU makes no such pipeline. Four suit any target.
 *
 * Before: `out float depth; … depth = d;`
 * After:  `out vec4 depth; … depth.x = d;`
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
        return isOutput(global) && global.io?.location !== undefined ? stored(global, widened(element)) : undefined;
      });
    },
  }),
);
