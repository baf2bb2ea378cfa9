import { changingInterface, decides, definePass, foldOrReject, type Node, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { retype } from "@nanoshade/transform";
import type { Specialization } from "./options.ts";

import { Substitution } from "./substitution.ts";

/** A constant index into workgroup memory can be judged only once the length of its array is known. */
function checkIndices(node: Node): void {
  if (node.kind === "logical" && decides(node.op, node.args[0])) return;
  if (node.kind === "index" && node.type.kind === "pointer" && node.type.space === "workgroup") foldOrReject(node);
  for (const arg of node.args) checkIndices(arg);
}

/**
 * Given `constants`, this does what creating a pipeline does: each override takes its supplied value or its default,
 * and what depends on it is evaluated under the rules for constants.
 *
 * Before: `override n = 4u; var<workgroup> a: array<f32, n * 2>;`, with `{ n: 8 }`
 * After:  `const n = 8u; var<workgroup> a: array<f32, 16>;`
 */
export const substituteOverrides = changingInterface(
  ["overrides", "workgroup-size"],
  definePass({
    name: "substitute-overrides",
    summary: "Gives each override its supplied value or its default",
    run(tree: Tree, { options: { constants } }: Context<Specialization>) {
      if (!constants) return tree;
      const substitution = new Substitution(tree.overrides, constants);
      for (const override of tree.overrides) substitution.define(override);
      const substituted: Tree = {
        ...tree,
        overrides: [],
        constants: [...tree.constants, ...substitution.constants],
        globals: tree.globals.map((global) => ({
          ...global,
          initializer: global.initializer && substitution.apply(global.initializer),
        })),
        functions: tree.functions.map((fn) => substitution.applyToFunction(fn)),
      };
      const sized = retype(substituted, (type) => substitution.sizedArray(type), { view: foldOrReject });
      if (sized !== substituted) for (const { body } of sized.functions) checkIndices(body);
      return sized;
    },
  }),
);
