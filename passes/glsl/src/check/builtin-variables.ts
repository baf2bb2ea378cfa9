/** The variables and constants whose names start with `gl_`. Each is declared when it is first named. */

import {
  arrayOf,
  bool,
  type Expression,
  f32,
  i32,
  MAX_CLIP_DISTANCES,
  make,
  pointerTo,
  type Stage,
  type StageIo,
  Sym,
  sameType,
  structOf,
  type Type,
  u32,
  vectorOf,
} from "@nanoshade/ir";
import { SourceError, type Span, suggestion } from "@nanoshade/pipeline";
import { type Field, MAX_DRAW_BUFFERS, type Precision, typeName } from "../interface.ts";
import type { Checker, Shared, Variable } from "./checker.ts";
import { operandOf } from "./operand.ts";
import { isUnsized, numericType } from "./types.ts";

interface Row {
  readonly stage: Stage | "any";
  readonly storage: "in" | "out" | "uniform";
  /** An array has the most elements that it can have. */
  readonly type: string;
  /** Without it, the variable is refused. */
  readonly io?: StageIo;
  readonly versions: readonly [number, number];
  readonly extensions?: readonly string[];
}

const SUBGROUPS = "GL_KHR_shader_subgroup_";

export const hasSubgroups = (c: Checker): boolean =>
  [...c.syntax.extensions.keys()].some((name) => name.startsWith(SUBGROUPS));

function listVariables(): [string, Row][] {
  const rows: [string, Row][] = [];
  const adder =
    (stage: Row["stage"], storage: Row["storage"]) =>
    (name: string, type: string, io?: StageIo, since = 100, until = 460, ...extensions: string[]): void => {
      rows.push([
        `gl_${name}`,
        {
          stage,
          storage,
          type,
          io,
          versions: [since, until],
          extensions: extensions.length > 0 ? extensions : undefined,
        },
      ]);
    };
  const [vertexIn, vertexOut] = [adder("vertex", "in"), adder("vertex", "out")];
  const [fragmentIn, fragmentOut] = [adder("fragment", "in"), adder("fragment", "out")];
  const [computeIn, anyIn] = [adder("compute", "in"), adder("any", "in")];
  const clipping = ["GL_ANGLE_clip_cull_distance", "GL_EXT_clip_cull_distance"];
  vertexIn("VertexID", "int", { builtin: "vertex_index" }, 300, 310);
  vertexIn("InstanceID", "int", { builtin: "instance_index" }, 300, 310);
  vertexIn("VertexIndex", "int", { builtin: "vertex_index" }, 450);
  vertexIn("InstanceIndex", "int", { builtin: "instance_index" }, 450);
  for (const [name, io] of [
    ["BaseVertex", { foreign: "base_vertex" }],
    ["BaseInstance", { foreign: "base_instance" }],
    ["DrawID", undefined],
  ] as const) {
    vertexIn(name, "int", io, 460);
    vertexIn(`${name}ARB`, "int", io, 450, 460, "GL_ARB_shader_draw_parameters");
  }
  vertexOut("Position", "vec4", { builtin: "position" });
  vertexOut("PointSize", "float", { foreign: "point_size" });
  for (const [name, io] of [
    ["ClipDistance", { builtin: "clip_distances" }],
    ["CullDistance", { foreign: "cull_distances" }],
  ] as const) {
    vertexOut(name, "float[8]", io, 450);
    vertexOut(name, "float[8]", io, 300, 310, ...clipping);
    fragmentIn(name, "float[8]", undefined, 300);
  }
  fragmentIn("FragCoord", "vec4", { builtin: "position" });
  fragmentIn("FrontFacing", "bool", { builtin: "front_facing" });
  fragmentIn("PointCoord", "vec2", {});
  fragmentIn("HelperInvocation", "bool", undefined, 310);
  fragmentIn("PrimitiveID", "int", { builtin: "primitive_index" }, 450);
  for (const [since, until, ...extensions] of [
    [450, 460],
    [300, 310, "GL_OES_sample_variables"],
  ] as const) {
    fragmentIn("SampleID", "int", { builtin: "sample_index" }, since, until, ...extensions);
    fragmentIn("SamplePosition", "vec2", undefined, since, until, ...extensions);
    fragmentIn("SampleMaskIn", "int[1]", { builtin: "sample_mask" }, since, until, ...extensions);
    fragmentOut("SampleMask", "int[1]", { builtin: "sample_mask" }, since, until, ...extensions);
  }
  fragmentOut("FragColor", "vec4", { location: 0 }, 100, 100);
  fragmentOut("FragData", `vec4[${MAX_DRAW_BUFFERS}]`, { location: 0 }, 100, 100, "GL_EXT_draw_buffers");
  fragmentOut("FragData", "vec4[1]", { location: 0 }, 100, 100);
  fragmentOut("FragDepth", "float", { builtin: "frag_depth" }, 300);
  fragmentOut("FragDepthEXT", "float", { builtin: "frag_depth" }, 100, 100, "GL_EXT_frag_depth");
  computeIn("NumWorkGroups", "uvec3", { builtin: "num_workgroups" });
  computeIn("WorkGroupID", "uvec3", { builtin: "workgroup_id" });
  computeIn("LocalInvocationID", "uvec3", { builtin: "local_invocation_id" });
  computeIn("GlobalInvocationID", "uvec3", { builtin: "global_invocation_id" });
  computeIn("LocalInvocationIndex", "uint", { builtin: "local_invocation_index" });
  computeIn("NumSubgroups", "uint", { builtin: "num_subgroups" }, 310, 460, SUBGROUPS);
  computeIn("SubgroupID", "uint", { builtin: "subgroup_id" }, 310, 460, SUBGROUPS);
  anyIn("SubgroupSize", "uint", { builtin: "subgroup_size" }, 310, 460, SUBGROUPS);
  anyIn("SubgroupInvocationID", "uint", { builtin: "subgroup_invocation_id" }, 310, 460, SUBGROUPS);
  for (const mask of ["Eq", "Ge", "Gt", "Le", "Lt"])
    anyIn(`Subgroup${mask}Mask`, "uvec4", undefined, 310, 460, SUBGROUPS);
  for (const name of ["Layer", "ViewportIndex", "ViewIndex"]) anyIn(name, "int", undefined, 450);
  adder("any", "uniform")("DepthRange", "gl_DepthRangeParameters", {}, 100, 310);
  return rows;
}

let rows: readonly (readonly [string, Row])[] | undefined;

function variableRows(): readonly (readonly [string, Row])[] {
  rows ??= listVariables();
  return rows;
}

/** The first version that has each limit, and what every WebGPU device allows. */
// biome-ignore format: a table reads best in a few lines
const LIMIT_CONSTANTS: Readonly<Record<string, readonly [number, number | readonly number[]]>> = {
  MaxVertexAttribs: [100, 16], MaxVertexUniformVectors: [100, 4096], MaxFragmentUniformVectors: [100, 4096],
  MaxVaryingVectors: [100, 15], MaxVertexTextureImageUnits: [100, 16], MaxTextureImageUnits: [100, 16],
  MaxCombinedTextureImageUnits: [100, 32], MaxDrawBuffers: [100, MAX_DRAW_BUFFERS], MaxVertexOutputVectors: [300, 16],
  MaxFragmentInputVectors: [300, 15], MinProgramTexelOffset: [300, -8], MaxProgramTexelOffset: [300, 7],
  MaxClipDistances: [300, 8], MaxImageUnits: [310, 4], MaxComputeImageUniforms: [310, 4],
  MaxComputeTextureImageUnits: [310, 16], MaxComputeUniformComponents: [310, 16384],
  MaxComputeWorkGroupCount: [310, [65535, 65535, 65535]], MaxComputeWorkGroupSize: [310, [256, 256, 64]],
};

function builtinConstant(c: Checker, name: string, span: Span): Expression | undefined {
  if (name === "gl_WorkGroupSize" && c.stage === "compute") {
    if (!c.workgroupSize)
      throw new SourceError(
        "unknown-name",
        "'gl_WorkGroupSize' cannot be used before 'layout(local_size_x = …) in;'",
        span,
      );
    return c.construct(vectorOf(u32, 3), c.workgroupSize);
  }
  const [since, value] = Object.hasOwn(LIMIT_CONSTANTS, name.slice(3)) ? LIMIT_CONSTANTS[name.slice(3)] : [Infinity, 0];
  if (c.version < since) return undefined;
  const isSingle = name === "gl_MaxDrawBuffers" && c.version === 100 && !c.syntax.extensions.has("GL_EXT_draw_buffers");
  return make.constant(typeof value === "number" ? i32 : vectorOf(i32, 3), isSingle ? 1 : value, span);
}

function depthRangeType(c: Checker, name: string, span: Span): Type {
  const fields = ["near", "far", "diff"].map(
    (member): Field => ({ name: member, type: f32, precision: "highp", layout: {}, qualifiers: new Set(), span }),
  );
  const type = structOf(name, fields);
  c.fields.set(type, fields);
  return type;
}

/** An array is only as long as the shader needs it, unless the shader says how long it is. */
function typeOf(c: Checker, name: string, row: Row, span: Span): Type {
  const [element, most] = row.type.split(/[[\]]/);
  const type = numericType(element) ?? depthRangeType(c, element, span);
  return most ? arrayOf(type, Math.max(1, Math.min(Number(most), c.laterUses.extents.get(name) ?? Infinity))) : type;
}

const inVersion = (c: Checker, { versions }: Row): boolean => c.version >= versions[0] && c.version <= versions[1];
const inStage = (c: Checker, { stage }: Row): boolean => stage === "any" || stage === c.stage;

/** `declared` is the type that a redeclaration gives it. */
export function builtinVariable(c: Checker, name: string, span: Span, declared?: Type): Variable | undefined {
  const known = c.builtinVariables.get(name);
  if (known) return known;
  const constant = builtinConstant(c, name, span);
  if (constant)
    return { kind: "variable", operand: { ...operandOf(constant, true), readOnly: `'${name}' is a constant` }, span };
  const isEnabled = (extension: string): boolean =>
    extension === SUBGROUPS ? hasSubgroups(c) : c.uses(extension, span);
  const [, row] =
    variableRows().find(
      ([each, row]) =>
        each === name && inVersion(c, row) && inStage(c, row) && (row.extensions?.some(isEnabled) ?? true),
    ) ?? [];
  if (!row) return undefined;
  const { storage, io } = row;
  let type = typeOf(c, name, row, span);
  if (declared && !isUnsized(declared)) {
    const isResized =
      declared.kind === "array" &&
      type.kind === "array" &&
      declared.element === type.element &&
      declared.count <= MAX_CLIP_DISTANCES &&
      name.endsWith("Distance");
    if (!isResized && !sameType(declared, type))
      throw new SourceError(
        "type-mismatch",
        `'${name}' must be ${row.type}, but is declared as ${typeName(declared)}`,
        span,
      );
    type = declared;
  }
  const readOnly = storage === "out" ? undefined : `'${name}' is an input`;
  if (!io)
    return {
      kind: "variable",
      operand: { ...operandOf(c.refuse(`the built-in variable '${name}'`, type)), readOnly },
      span,
    };
  const symbol = new Sym("global", name, pointerTo(type, storage === "uniform" ? storage : `${storage}put`), span);
  const precision: Precision | undefined = c.isEs && type !== bool && type.kind !== "struct" ? "highp" : undefined;
  const shared: Shared = {
    name,
    type,
    precision,
    layout: {},
    qualifiers: new Set(),
    span,
    storage,
    blockName: undefined,
    symbol,
    resources: [],
    io: storage === "uniform" ? undefined : io,
    isUsed: false,
  };
  const variable: Variable = {
    kind: "variable",
    operand: { ...operandOf(make.use(symbol), false, type), readOnly },
    shared,
    span,
  };
  c.shared.push(shared);
  c.builtinVariables.set(name, variable);
  return variable;
}

const RENAMED: Readonly<Record<string, string>> = {
  gl_FragColor: "declare an output, as in 'out vec4 color;'",
  gl_FragData: "declare outputs, as in 'layout(location = 0) out vec4 color;'",
  gl_VertexID: "write 'gl_VertexIndex'",
  gl_InstanceID: "write 'gl_InstanceIndex'",
};

export function unknownVariable(c: Checker, name: string, span: Span): SourceError {
  const namesakes = variableRows().flatMap(([each, row]) => (each === name ? [row] : []));
  const row =
    namesakes.find((each) => inVersion(c, each) && inStage(c, each)) ?? namesakes.find((each) => inVersion(c, each));
  const builtins = variableRows().flatMap(([each, row]) => (inVersion(c, row) && inStage(c, row) ? [each] : []));
  const message =
    namesakes.length === 0
      ? `there is no variable '${name}'${suggestion(name, [...c.namesInScope("variable"), ...builtins])}`
      : !row
        ? `${c.dialect} has no '${name}'${c.version > 100 && RENAMED[name] ? `: ${RENAMED[name]}` : ""}`
        : inStage(c, row)
          ? `'${name}' needs '#extension ${row.extensions?.[0].replace(/_$/, "_basic")} : enable'`
          : `'${name}' is only in ${row.stage} shaders`;
  return new SourceError("unknown-name", message, span);
}
