import { definePass, Inexpressible } from "@nanoshade/ir";
import { interfaceOf } from "../interface.ts";
import { activeVariables, isBuiltIn, isEsStage, linkNameOf } from "./stages.ts";

/**
 * Refuses the parts of an interface that the IR has no form for. This changes nothing.
 *
 * Accepts: `uniform sampler2D maps[2];` in GLSL ES, where each element is bound by itself
 * Rejects: the same in Vulkan's GLSL, where one binding holds them all, and `gl_PointCoord`
 */
export const checkPortable = definePass({
  name: "check-portable",
  summary: "Refuses built-in variables and arrays of resources that cannot be ported",
  run(tree, context) {
    for (const { name, global, span } of activeVariables(tree, (each) => isBuiltIn(each) && each.storage === "in")) {
      if (global.io?.builtin || global.io?.foreign) continue;
      throw new Inexpressible(tree, `the built-in ${name}`, span);
    }
    const { stage, variables } = interfaceOf(tree);
    if (!isEsStage(tree)) {
      const array = variables.find(
        ({ type, storage, isUsed }) =>
          isUsed && type.kind === "array" && (storage === "uniform" || storage === "buffer"),
      );
      if (array)
        throw new Inexpressible(tree, `'${linkNameOf(array)}', an array of resources at one binding`, array.span);
    } else if (stage === "vertex" && !variables.some(({ name, isUsed }) => name === "gl_Position" && isUsed)) {
      const message = "this shader never writes gl_Position, so it draws nothing: transform feedback is not ported";
      const span = tree.functions.find(({ entryPoint }) => entryPoint)?.symbol.span ?? 0;
      context.report({ severity: "warning", code: "transform-feedback", message, span });
    }
    return tree;
  },
});
