/** What GLSL calls each built-in input and output. */

import type { Expression } from "@nanoshade/ir";
import { type BuiltinValueName, type ForeignValueName, Has, type PointerType, rootOf, type Sym } from "@nanoshade/ir";
import type { Printer } from "./printer.ts";

const SUBGROUPS = "GL_KHR_shader_subgroup_basic";

/** Its name, whether it is signed where the IR's is not, and the extension that has it. */
type Row = readonly [name: string, isSigned?: boolean, extension?: string];

/** Passes replace those that are left out. */
type Spelled = Exclude<
  BuiltinValueName | ForeignValueName,
  "global_invocation_index" | "workgroup_index" | "base_vertex" | "base_instance"
>;

const VALUES: Readonly<Record<Spelled, Row>> = {
  vertex_index: ["gl_VertexIndex", true],
  instance_index: ["gl_InstanceIndex", true],
  position: ["gl_Position"],
  point_size: ["gl_PointSize"],
  clip_distances: ["gl_ClipDistance"],
  cull_distances: ["gl_CullDistance"],
  front_facing: ["gl_FrontFacing"],
  frag_depth: ["gl_FragDepth"],
  primitive_index: ["gl_PrimitiveID", true],
  sample_index: ["gl_SampleID", true],
  sample_mask: ["gl_SampleMask", true],
  local_invocation_id: ["gl_LocalInvocationID"],
  local_invocation_index: ["gl_LocalInvocationIndex"],
  global_invocation_id: ["gl_GlobalInvocationID"],
  workgroup_id: ["gl_WorkGroupID"],
  num_workgroups: ["gl_NumWorkGroups"],
  subgroup_invocation_id: ["gl_SubgroupInvocationID", false, SUBGROUPS],
  subgroup_size: ["gl_SubgroupSize", false, SUBGROUPS],
  subgroup_id: ["gl_SubgroupID", false, SUBGROUPS],
  num_subgroups: ["gl_NumSubgroups", false, SUBGROUPS],
};

function rowOf({ globals }: Printer, variable: Sym): Row | undefined {
  const io = globals.get(variable)?.io;
  return io && VALUES[(io.builtin ?? io.foreign) as Spelled];
}

/** Whether a pointer leads to a built-in value that is an `int` in GLSL, and a u32 in the IR. */
export function isSignedBuiltIn(p: Printer, pointer: Expression): boolean {
  return (pointer.has & Has.StageIo) !== 0 && rowOf(p, rootOf(pointer).op as Sym)?.[1] === true;
}

/** Nothing if the variable is no built-in value. */
export function builtInName(p: Printer, variable: Sym): string | undefined {
  const row = rowOf(p, variable);
  if (!row) return undefined;
  const [name, , extension] = row;
  const { space, element } = variable.type as PointerType;
  if (extension) p.extensions.add(extension);
  if (name === "gl_Position" && space === "input") return "gl_FragCoord";
  if (name === "gl_SampleMask")
    return `${name}${space === "input" ? "In" : ""}${element.kind === "array" ? "" : "[0]"}`;
  return p.isVulkan ? name : name.replace(/Index$/, "ID");
}
