import { changingInterface, definePass, type Global, isPerSample, sharesLocation, Uses } from "@nanoshade/ir";
import { isOutput, withInterface } from "@nanoshade/transform";
import { isEsStage } from "./stages.ts";

/**
 * An engine's shaders declare much that they never use, and WebGL asks the host for none of that. WebGPU would want a
 * buffer for every attribute. Vulkan's resources stay, so that no other is given their bindings.
 *
 * Before: `in vec3 position, normal; uniform mat4 view; float square(float x) { … } void main() { f(position); }`
 * After:  `in vec3 position; void main() { f(position); }`
 */
export const dropInactive = changingInterface(
  ["inputs", "bindings"],
  definePass({
    name: "drop-inactive",
    summary: "Drops the functions, inputs and uniforms that the entry point does not use",
    run(tree) {
      const main = tree.functions.find(({ entryPoint }) => entryPoint);
      if (!main?.entryPoint) return tree;
      const { entryPoint } = main;
      const unconnected = tree.functions.map((fn) => (fn === main ? withInterface(fn, entryPoint, []) : fn));
      const used = new Uses({ ...tree, functions: unconnected }).reachableFrom(main.symbol);
      const isVulkan = !isEsStage(tree);
      const matters = (global: Global): boolean =>
        used.has(global.symbol) ||
        (global.io
          ? isOutput(global) || isPerSample(global.io) || sharesLocation(global.io)
          : isVulkan && global.symbol.type.kind === "pointer" && global.symbol.type.space !== "private");
      const globals = tree.globals.filter(matters);
      const connected = globals.filter(({ io }) => io).map(({ symbol }) => symbol);
      const functions = tree.functions
        .filter(({ symbol }) => used.has(symbol))
        .map((fn) => (fn === main ? withInterface(fn, entryPoint, connected) : fn));
      // A structure that is not listed is declared if it is needed.
      return { ...tree, structs: [], globals, functions };
    },
  }),
);
