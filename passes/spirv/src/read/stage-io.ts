/** The decorations of input and output variables. */
import {
  BUILTIN_VALUES,
  type BuiltinValueName,
  type ForeignValueName,
  f32,
  i32,
  Scalars,
  type StageIo,
  stageIo,
  type Type,
  u32,
  withScalar,
} from "@nanoshade/ir";
import { BuiltIn, Decoration } from "@nanoshade/spirv-format";
import { type Decorations, decorationIn, isDecorated } from "./annotations.ts";
import { enumerantName } from "./cursor.ts";
import type { TypeReader } from "./types.ts";

const BUILT_INS: Readonly<Record<number, BuiltinValueName | undefined>> = {
  [BuiltIn.VertexIndex]: "vertex_index",
  [BuiltIn.InstanceIndex]: "instance_index",
  [BuiltIn.ClipDistance]: "clip_distances",
  [BuiltIn.Position]: "position",
  [BuiltIn.FragCoord]: "position",
  [BuiltIn.FrontFacing]: "front_facing",
  [BuiltIn.FragDepth]: "frag_depth",
  [BuiltIn.PrimitiveId]: "primitive_index",
  [BuiltIn.SampleId]: "sample_index",
  [BuiltIn.SampleMask]: "sample_mask",
  [BuiltIn.LocalInvocationId]: "local_invocation_id",
  [BuiltIn.LocalInvocationIndex]: "local_invocation_index",
  [BuiltIn.GlobalInvocationId]: "global_invocation_id",
  [BuiltIn.WorkgroupId]: "workgroup_id",
  [BuiltIn.NumWorkgroups]: "num_workgroups",
  [BuiltIn.SubgroupLocalInvocationId]: "subgroup_invocation_id",
  [BuiltIn.SubgroupSize]: "subgroup_size",
  [BuiltIn.SubgroupId]: "subgroup_id",
  [BuiltIn.NumSubgroups]: "num_subgroups",
};

const FOREIGN_BUILT_INS: Readonly<Record<number, ForeignValueName | undefined>> = {
  [BuiltIn.PointSize]: "point_size",
  [BuiltIn.CullDistance]: "cull_distances",
  [BuiltIn.BaseVertex]: "base_vertex",
  [BuiltIn.BaseInstance]: "base_instance",
};

const MAX_LOCATIONS = 1024;

function suits(type: Type, name: BuiltinValueName | ForeignValueName): boolean {
  const isList = name === "sample_mask" || name.endsWith("_distances");
  if (isList !== (type.kind === "array" && type.count > 0)) return false;
  const value = type.kind === "array" ? type.element : type;
  const wanted = BUILTIN_VALUES[name as BuiltinValueName]?.type ?? (name.startsWith("base") ? u32 : f32);
  return value === wanted || (wanted.bit === Scalars.u32 && value === withScalar(wanted, i32));
}

function builtInIo(r: TypeReader, number: number, type: Type, invariant: true | undefined): StageIo {
  const [builtin, foreign] = [BUILT_INS[number], FOREIGN_BUILT_INS[number]];
  const name = builtin ?? foreign;
  if (!name) throw r.unsupported(`the built-in ${enumerantName("BuiltIn", number)}`);
  if (!suits(type, name)) throw r.malformed(`the built-in ${enumerantName("BuiltIn", number)} cannot be ${type.name}`);
  return stageIo({ builtin, invariant, foreign });
}

function mostLeavesOf(type: Type): number {
  if (type.kind === "array") return type.count * mostLeavesOf(type.element);
  return type.kind === "struct" ? type.size / 2 : 1;
}

/** `typeId` is the variable's or the member's type. `hasLocation` and `isInvariant` are inherited from a block. */
export function readStageIo(
  r: TypeReader,
  decorations: Decorations,
  typeId: number,
  hasLocation = false,
  isInvariant = false,
): StageIo {
  const type = r.typeOf(typeId);
  const builtIn = decorationIn(decorations, Decoration.BuiltIn);
  const invariant = isInvariant || isDecorated(decorations, Decoration.Invariant) || undefined;
  if (builtIn !== undefined) return builtInIo(r, builtIn, type, invariant);
  const location = decorationIn(decorations, Decoration.Location);
  if (mostLeavesOf(type) > 8 * MAX_LOCATIONS || (location ?? 0) > MAX_LOCATIONS) {
    throw r.unsupported(`an input or an output that goes past location ${MAX_LOCATIONS}`);
  }
  const isLocated = hasLocation || location !== undefined;
  const isBlock = type.kind === "struct" && r.words[r.definitions[typeId]] >>> 16 > 2;
  if (!isLocated && !isBlock) throw r.unsupported("an input or an output that has neither a location nor a built-in");
  const has = (decoration: number): boolean => isDecorated(decorations, decoration);
  return stageIo({
    invariant,
    location,
    component: decorationIn(decorations, Decoration.Component),
    blendSource: decorationIn(decorations, Decoration.Index),
    interpolation: has(Decoration.Flat) ? "flat" : has(Decoration.NoPerspective) ? "linear" : undefined,
    sampling: has(Decoration.Sample) ? "sample" : has(Decoration.Centroid) ? "centroid" : undefined,
    members: isBlock
      ? type.members.map((_, i) =>
          readStageIo(r, r.memberDecorations(typeId, i), r.operandOf(typeId, i + 1), isLocated, invariant),
        )
      : undefined,
  });
}
