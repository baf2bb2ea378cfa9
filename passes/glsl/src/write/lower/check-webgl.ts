import {
  definePass,
  Inexpressible,
  type Node,
  type PointerType,
  type StageIo,
  type Sym,
  storedType,
  Trait,
  type Tree,
  type Type,
  walk,
} from "@nanoshade/ir";
import { type Context, NO_SPAN, type Span } from "@nanoshade/pipeline";
import { firstUse } from "@nanoshade/transform";
import { type GlslOutputOptions, isForVulkan } from "../options.ts";

const BUILTIN_VALUES_OF_WEBGL = [
  "vertex_index",
  "instance_index",
  "position",
  "front_facing",
  "frag_depth",
  "point_size",
];

function lackedIo({ builtin, foreign, interpolation, sampling, blendSource }: StageIo): string | undefined {
  const value = builtin ?? foreign;
  if (value) return BUILTIN_VALUES_OF_WEBGL.includes(value) ? undefined : `the built-in value '${value}'`;
  if (blendSource !== undefined) return "dual-source blending";
  if (interpolation === "linear") return "linear interpolation";
  return sampling === "sample" ? "interpolation at each sample" : undefined;
}

function lackedResource({ space, element }: PointerType): string | undefined {
  if (space === "storage") return "the storage buffer";
  if (element.kind !== "texture") return undefined;
  const { shape } = element;
  if (shape.class === "storage") return "the storage texture";
  if (shape.multisampled) return "the multisampled texture";
  return shape.dimension === "cube" && shape.arrayed ? "the array of cube textures" : undefined;
}

const hasF16 = (type: Type): boolean => (storedType(type).traits & Trait.HasF16) !== 0;

function lackedOperation(node: Node): string | undefined {
  if (hasF16(node.type) || ((node.kind === "var" || node.kind === "let") && hasF16(node.op.type)))
    return "the type f16";
  if (node.kind !== "builtin") return undefined;
  const { texture, collective, effect } = node.op.row;
  const isLacked = effect || collective === "subgroup" || texture?.action === "gather" || texture?.query === "levels";
  return isLacked ? `the builtin '${node.op.name}'` : undefined;
}

/**
 * WebGL 2 has no compute stage, nothing that a shader can write but its outputs, and fewer kinds of texture and of
 * input. This refuses the first such thing by name, and changes nothing.
 *
 * Accepts: `var<uniform> light: Light;`
 * Rejects: `var<storage> lights: array<Light>;`
 */
export const checkWebgl = definePass({
  name: "check-webgl",
  summary: "Refuses what WebGL 2 lacks",
  target: "GLSL",
  run(tree: Tree, context: Context<GlslOutputOptions>) {
    if (isForVulkan(context.options)) return tree;
    const refuse = (feature: string | undefined, span: Span): void => {
      if (feature) throw new Inexpressible(tree, `${feature} for WebGL 2`, span);
    };
    const checkSignature = (
      { type, span: own }: Sym,
      io: StageIo | undefined,
      owner: Sym,
      isEntryPoint: boolean,
    ): void => {
      const span = own === NO_SPAN ? owner.span : own;
      if (hasF16(type)) refuse("the type f16", span);
      const members = isEntryPoint && type.kind === "struct" ? type.members : [{ io }];
      for (const member of members) refuse(member.io && lackedIo(member.io), span);
    };
    for (const { symbol, entryPoint } of tree.functions)
      if (entryPoint?.stage === "compute") refuse("a compute shader", symbol.span);
    for (const { symbol, entryPoint, parameters, resultIo } of tree.functions) {
      for (const parameter of parameters) checkSignature(parameter.symbol, parameter.io, symbol, !!entryPoint);
      checkSignature(symbol, resultIo, symbol, !!entryPoint);
    }
    for (const { symbol, name, io } of tree.globals) {
      const resource = lackedResource(symbol.type as PointerType);
      const feature = resource ? `${resource} '${name}'` : hasF16(symbol.type) ? "the type f16" : io && lackedIo(io);
      if (feature) refuse(feature, firstUse(tree.functions, symbol));
    }
    for (const { symbol, body } of tree.functions) {
      walk(body, (node) => {
        const span = node.span === NO_SPAN ? symbol.span : node.span;
        refuse(lackedOperation(node), span);
        if (node.kind !== "builtin" || node.op.row.derivative?.fineness !== "fine") return;
        const message = `WebGL 2 cannot promise that '${node.op.name}' is fine: set FRAGMENT_SHADER_DERIVATIVE_HINT to NICEST`;
        context.report({ severity: "warning", code: "fine-derivative", message, span });
      });
    }
    return tree;
  },
});
