import { definePass, entryPointNames, mapFunctions } from "@nanoshade/ir";

/**
 * Stages that were compiled apart are usually all called `main`, and in one module no two functions have one name.
 *
 * Before: `@vertex fn main() {} @fragment fn main() {}`
 * After:  `@vertex fn vertexMain() {} @fragment fn fragmentMain() {}`
 */
export const nameEntryPoints = definePass({
  name: "name-entry-points",
  summary: "Names entry points after their stages, if any two have one name",
  run(tree, context) {
    const names = tree.functions.filter(({ entryPoint }) => entryPoint).map(({ name }) => name);
    if (new Set(names).size === names.length) return tree;
    return mapFunctions(tree, (fn) => {
      if (!fn.entryPoint) return fn;
      const { stage } = fn.entryPoint;
      const name = stage + fn.name.charAt(0).toUpperCase() + fn.name.slice(1);
      context.record(entryPointNames, { stage, name });
      return { ...fn, name };
    });
  },
});
