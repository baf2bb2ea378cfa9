import { definePass, Inexpressible, type Node, type PointerType, STAGES, type Stage, type Sym } from "@nanoshade/ir";
import { placeOf, walkStage } from "@nanoshade/transform";

/** What a node is, if it is something that a stage cannot have. */
function forbidden(node: Node, stage: Stage): string | undefined {
  if (node.kind === "discard") return stage === "fragment" ? undefined : "a discard";
  if (node.kind === "builtin") return node.op.row.stages?.includes(stage) === false ? node.op.name : undefined;
  return node.kind === "variable" ? forbiddenVariable(node.op, stage) : undefined;
}

function forbiddenVariable({ name, type }: Sym, stage: Stage): string | undefined {
  const { space, access, element } = type as PointerType;
  if (space === "workgroup") return stage === "compute" ? undefined : `the workgroup variable '${name}'`;
  const isWritable = element.kind === "texture" ? element.access !== "read" : space === "storage" && access !== "read";
  return stage === "vertex" && isWritable ? `the writable resource '${name}'` : undefined;
}

/**
 * Vulkan allows a stage more than WebGPU does, and a broken module may ask for anything. This changes nothing.
 *
 * Accepts: `@vertex fn main() { p = buffer.p; }`
 * Rejects: `@vertex fn main() { buffer.p = p; }`
 */
export const checkStages = definePass({
  name: "check-stages",
  summary: "Refuses an entry point that does what WebGPU does not allow in its stage",
  target: "WGSL",
  run(tree) {
    for (const stage of STAGES) {
      if (!tree.functions.some(({ entryPoint }) => entryPoint?.stage === stage)) continue;
      const hasForbiddenVariable = tree.globals.some(({ symbol }) => forbiddenVariable(symbol, stage));
      walkStage(tree, stage, hasForbiddenVariable, (node, fn) => {
        const feature = forbidden(node, stage);
        if (feature) throw new Inexpressible(tree, `${feature} in a ${stage} shader`, placeOf(node, fn));
      });
    }
    return tree;
  },
});
