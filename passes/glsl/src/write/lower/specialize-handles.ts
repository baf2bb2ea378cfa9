import type { Expression } from "@nanoshade/ir";
import {
  definePass,
  functionOf,
  Has,
  hasNode,
  isHandle,
  make,
  mapFunctions,
  mapShared,
  type Node,
  pointerTo,
  rewriteBlock,
  type Sym,
  type Tree,
  type TreeFunction,
  withArgs,
  withBody,
} from "@nanoshade/ir";
import { specializePointerParameters } from "@nanoshade/pointers";

const takesHandle = ({ parameters }: TreeFunction): boolean => parameters.some(({ symbol }) => isHandle(symbol.type));

/** Every handle becomes a load, from its variable or through a parameter that points to it. */
function withPointersToHandles(fn: TreeFunction): TreeFunction {
  const handles = new Map<Sym, Expression>();
  const parameters = mapShared(fn.parameters, (parameter) => {
    if (!isHandle(parameter.symbol.type)) return parameter;
    const symbol = parameter.symbol.with({ type: pointerTo(parameter.symbol.type, "handle") });
    handles.set(parameter.symbol, make.load(make.use(symbol)));
    return { symbol };
  });
  const body = rewriteBlock(fn.body, {
    value: ({ op }) => handles.get(op),
    let({ op, args: [value] }) {
      if (!isHandle(op.type)) return undefined;
      handles.set(op, value);
      return [];
    },
    call(call) {
      const args = mapShared(call.args, (arg) => (isHandle(arg.type) ? (arg.args[0] as Expression) : arg));
      return args === call.args ? undefined : withArgs(call, args);
    },
  });
  return parameters === fn.parameters ? withBody(fn, body) : functionOf({ ...fn, parameters }, body);
}

const namesHandle = (node: Node): boolean => node.kind === "let" && isHandle(node.op.type);

/**
 * GLSL ES has one variable for a texture and its sampler together, so each use must show which two it means. A function
 * is copied for each set of them that it is given.
 *
 * Before: `fn blur(t: texture_2d<f32>, uv: vec2f) -> vec4f { … t … } … blur(scene, uv)`
 * After:  `fn blur(uv: vec2f) -> vec4f { … scene … } … blur(uv)`
 */
export const specializeHandles = definePass({
  name: "specialize-handles",
  summary: "Copies a function for each set of textures and samplers that it is given",
  requires: ["pointer-let", "pointer-argument"],
  run(tree: Tree, context) {
    if (!tree.functions.some(takesHandle) && !hasNode(tree, Has.Handle, namesHandle)) return tree;
    return specializePointerParameters.transform(mapFunctions(tree, withPointersToHandles), context);
  },
});
