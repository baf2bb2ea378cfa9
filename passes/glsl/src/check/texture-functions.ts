/** The functions of textures and images. Their parameters follow from their names and their first argument. */

import {
  arrayOf,
  type BuiltinName,
  builtinNamed,
  type Expression,
  everyComponent,
  f32,
  i32,
  isHandle,
  isZero,
  make,
  partCount,
  scalarOrVector,
  type TextureRole,
  type TextureType,
  type Type,
  textureSignature,
  u32,
  type Value,
  vectorOf,
  voidType,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type { Checker } from "./checker.ts";
import { componentsOf } from "./constructors.ts";
import { callWithHandles, type Opaque, opaqueOf, type Resource, shapeOf, useView, viewsOf } from "./handles.ts";
import { knownValue } from "./known-values.ts";
import { type Operand, operandOf } from "./operand.ts";
import { inAnyOrder, reusable } from "./order.ts";
import type { Signature } from "./overloads.ts";

/** What the name of such a function says. */
export interface TextureFunction {
  readonly action: "sample" | "gather" | "fetch" | "load" | "store" | "size" | "levels" | "samples" | "lod" | "atomic";
  readonly isForImages: boolean;
  readonly projects?: boolean;
  readonly level?: string;
  readonly offset?: string;
  /** In GLSL ES 1.00, the one type of sampler that it takes. */
  readonly sampler?: string;
  readonly extension?: string;
}

const SIMPLE: Readonly<Record<string, readonly [TextureFunction["action"], number]>> = {
  textureSize: ["size", 300],
  textureQueryLevels: ["levels", 450],
  textureQueryLod: ["lod", 450],
  textureSamples: ["samples", 450],
  imageLoad: ["load", 310],
  imageStore: ["store", 310],
  imageSize: ["size", 310],
};

export const TEXTURE_FUNCTION_NAMES =
  "texture textureLod textureProj textureGrad textureOffset textureGather texelFetch textureSize imageLoad imageStore imageSize texture2D textureCube";

export function textureFunctionNamed(name: string, version: number): TextureFunction | undefined {
  if (!/^(tex|image)/.test(name)) return undefined;
  if (version === 100) {
    const [, dimension, projects, level] = /^texture(2D|Cube)(Proj)?(Lod|LodEXT|GradEXT)?$/.exec(name) ?? [];
    if (!dimension || (projects && dimension === "Cube")) return undefined;
    const extension = level?.endsWith("EXT") ? "GL_EXT_shader_texture_lod" : undefined;
    return {
      action: "sample",
      isForImages: false,
      projects: !!projects,
      level: level?.replace("EXT", ""),
      sampler: `sampler${dimension}`,
      extension,
    };
  }
  const isForImages = name.startsWith("image");
  if (Object.hasOwn(SIMPLE, name))
    return version < SIMPLE[name][1] ? undefined : { action: SIMPLE[name][0], isForImages };
  if (/^imageAtomic(Add|Min|Max|And|Or|Xor|Exchange|CompSwap)$/.test(name))
    return version < 310 ? undefined : { action: "atomic", isForImages };
  const sampling = /^texture(Proj)?(Lod|Grad)?(Offset)?$/.exec(name);
  if (sampling)
    return { action: "sample", isForImages, projects: !!sampling[1], level: sampling[2], offset: sampling[3] };
  const [, other, offset] = /^(texelFetch|textureGather)(Offsets?)?$/.exec(name) ?? [];
  const since = offset === "Offsets" ? (other === "texelFetch" ? Infinity : 450) : other === "texelFetch" ? 300 : 310;
  return other && version >= since
    ? { action: other === "texelFetch" ? "fetch" : "gather", isForImages, offset }
    : undefined;
}

/** `coords` also holds the layer, and may hold the depth to compare with and the divisor of a projection. */
type Role = TextureRole | "offsets";
type Operands = { [Key in Role]?: Expression };

export interface TextureOverload extends Signature {
  readonly roles: readonly Role[];
}

const axesOf = ({ dimension }: Opaque): number =>
  dimension === "1D" || dimension === "Buffer" ? 1 : dimension.startsWith("2D") ? 2 : 3;
const floats = (count: number): Type => scalarOrVector(f32, count);
const ints = (count: number): Type => scalarOrVector(i32, count);

type Parameters = (readonly [Role, Type])[];

function samplingParameters(c: Checker, { projects, level, offset }: TextureFunction, opaque: Opaque): Parameters[] {
  const { dimension, isArrayed, isShadow } = opaque;
  const axes = axesOf(opaque);
  const size = isShadow ? Math.max(3, axes + Number(isArrayed) + 1) : axes + Number(isArrayed);
  const isCube = dimension === "Cube";
  if ((projects && (isCube || isArrayed)) || (offset && isCube) || (level && size > 4)) return [];
  if (isShadow && size === 4 && (level === "Lod" || (offset && !level && c.isEs))) return [];
  const rest: Parameters = size > 4 ? [["depth", f32]] : [];
  if (level === "Lod") rest.push(["level", f32]);
  if (level === "Grad") rest.push(["ddx", floats(axes)], ["ddy", floats(axes)]);
  if (offset) rest.push(["offset", ints(axes)]);
  const takesBias = !level && c.stage === "fragment" && !(isShadow && isArrayed && axes > 1);
  return (projects ? [size + 1, 4] : [Math.min(size, 4)]).flatMap((count): Parameters[] => {
    const required: Parameters = [["coords", floats(count)], ...rest];
    return takesBias ? [required, [...required, ["bias", f32]]] : [required];
  });
}

function parametersOf(c: Checker, fn: TextureFunction, opaque: Opaque, args: readonly Operand[]): Parameters[] {
  const { action, offset, isForImages } = fn;
  const { dimension, isArrayed, isShadow, isMultisampled, element } = opaque;
  const axes = axesOf(opaque);
  const isCube = dimension === "Cube";
  const filters = action === "sample" || action === "gather" || action === "lod";
  if (isForImages !== (opaque.class === "image") || opaque.class === "sampler") return [];
  if (filters && (opaque.class !== "combined" || isMultisampled)) return [];
  if (opaque.class === "texture" && !c.uses("GL_EXT_samplerless_texture_functions", c.span)) return [];
  const texel = ["coords", ints(axes + Number(isArrayed))] as const;
  switch (action) {
    case "sample":
      return samplingParameters(c, fn, opaque);
    case "gather": {
      if (isCube ? offset : axes !== 2) return [];
      const required: Parameters = [["coords", floats(axes + Number(isArrayed))]];
      if (isShadow) required.push(["depth", f32]);
      if (offset) required.push(offset === "Offset" ? ["offset", ints(2)] : ["offsets", arrayOf(ints(2), 4)]);
      return isShadow ? [required] : [required, [...required, ["component", i32]]];
    }
    case "fetch":
      if (isCube || isShadow || (offset && isMultisampled)) return [];
      return [
        [texel, [isMultisampled ? "sample" : "level", i32], ...(offset ? ([["offset", ints(axes)]] as const) : [])],
      ];
    case "load":
      return [[texel]];
    case "store":
      return [[texel, ["value", vectorOf(element, 4)]]];
    case "atomic":
      return [[texel, ...args.slice(2).map(() => ["value", element] as const)]];
    case "size":
      return [isForImages || isMultisampled ? [] : [["level", i32]]];
    case "lod":
      return [[["coords", floats(axes)]]];
    default:
      return isMultisampled === (action === "samples") ? [[]] : [];
  }
}

export function textureOverloads(c: Checker, fn: TextureFunction, args: readonly Operand[]): TextureOverload[] {
  const type = args[0]?.type;
  if (!type || !isHandle(type) || (fn.sampler && fn.sampler !== type.name)) return [];
  return parametersOf(c, fn, opaqueOf(type), args).map((parameters) => ({
    roles: ["texture", ...parameters.map(([role]) => role)],
    parameters: [type, ...parameters.map(([, each]) => each)].map((each) => ({ type: each, direction: "in" })),
  }));
}

function resultOf({ action }: TextureFunction, opaque: Opaque): Type {
  if (action === "size") return ints((opaque.dimension === "Cube" ? 2 : axesOf(opaque)) + Number(opaque.isArrayed));
  if (action === "levels" || action === "samples") return i32;
  if (action === "store" || action === "lod") return action === "store" ? voidType : floats(2);
  return action === "atomic" || (action === "sample" && opaque.isShadow) ? opaque.element : vectorOf(opaque.element, 4);
}

const isWhole = (level: Expression): boolean =>
  level.kind === "constant"
    ? Number.isInteger(level.op.value)
    : level.kind === "convert" && (level.args[0].type === i32 || level.args[0].type === u32);

/** A depth texture has fewer ways to be read. For the others it is also declared as an ordinary one. */
function suitsDepths({ action }: TextureFunction, opaque: Opaque, { bias, ddx, level, component }: Operands): boolean {
  if (opaque.isShadow || opaque.element !== f32 || !shapeOf(opaque, "depth_")) return false;
  if (action === "sample") return !bias && !ddx && (!level || isWhole(level));
  return !component || (component.kind === "constant" && isZero(component.op.value));
}

/** Turns one call into the builtins of a Tree. */
class TextureCall {
  private readonly c: Checker;
  private readonly name: string;
  private readonly fn: TextureFunction;
  private readonly resource: Resource;
  private readonly opaque: Opaque;
  private readonly operands: Operands;
  /** It reads a depth texture without comparing. */
  private readonly readsDepths: boolean;

  constructor(c: Checker, name: string, fn: TextureFunction, resource: Resource, operands: Operands) {
    this.c = c;
    this.name = name;
    this.fn = fn;
    this.resource = resource;
    this.opaque = opaqueOf(resource.type);
    this.operands = operands;
    this.readsDepths = !!resource.holdsDepths && suitsDepths(fn, this.opaque, operands);
  }

  lower(): Expression {
    const { c, fn, opaque, operands } = this;
    const [texture, filter] = viewsOf(opaque);
    operands.texture = useView(c, this.resource, this.readsDepths ? "depth" : texture);
    if (fn.action === "sample" || fn.action === "gather") operands.sampler = useView(c, this.resource, filter);
    switch (fn.action) {
      case "sample":
        return this.asTexel(this.sample());
      case "gather":
        return this.gather();
      case "fetch":
      case "load":
      case "store":
        this.splitCoordinates();
        if (operands.offset) operands.coords = c.op("+", operands.coords as Expression, operands.offset);
        return this.asTexel(
          this.call(fn.action === "store" ? "textureStore" : "textureLoad", { ...operands, offset: undefined }),
        );
      case "size": {
        const extent = this.call("textureDimensions", operands);
        return c.convert(
          opaque.isArrayed
            ? c.construct(vectorOf(u32, 3), [extent, c.op("textureNumLayers", operands.texture)])
            : extent,
          i32,
        );
      }
      case "levels":
      case "samples":
        return c.convert(this.call(fn.action === "levels" ? "textureNumLevels" : "textureNumSamples", operands), i32);
      default:
        return this.refuse("");
    }
  }

  /** GLSL gives four channels even for a depth. */
  private asTexel(value: Expression): Expression {
    const { c } = this;
    if (!this.readsDepths || value.type !== f32) return value;
    return c.construct(vectorOf(f32, 4), [value, ...[0, 0, 1].map((n) => c.constant(f32, n))]);
  }

  private refuse(circumstance: string): Expression {
    return this.c.refuse(`'${this.name}' on ${this.resource.type.name}${circumstance}`, resultOf(this.fn, this.opaque));
  }

  private call(name: BuiltinName, operands: Operands): Expression {
    const parameters = textureSignature(
      builtinNamed(name),
      (operands.texture as Expression).type as TextureType,
    )?.parameters;
    const args = parameters?.flatMap(({ role }) => operands[role] ?? []);
    return args?.length === Object.values(operands).filter(Boolean).length ? this.c.op(name, ...args) : this.refuse("");
  }

  private splitCoordinates(): void {
    const { c, operands, opaque } = this;
    const given = operands.coords as Expression;
    const [axes, count] = [axesOf(opaque), partCount(given.type)];
    if (count === axes) return;
    const all = reusable(c, given);
    operands.coords = componentsOf(c, all, 0, axes);
    if (opaque.isArrayed) {
      const layer = c.part(all, axes);
      operands.layer =
        layer.type === i32
          ? layer
          : c.convert(c.isEs ? c.op("floor", c.op("+", layer, 0.5)) : c.op("round", layer), i32);
    }
    if (opaque.isShadow) operands.depth ??= c.part(all, this.fn.projects ? 2 : count - 1);
    if (!this.fn.projects) return;
    operands.coords = c.op("/", operands.coords, c.part(all, count - 1));
    operands.depth &&= c.op("/", operands.depth, c.part(all, count - 1));
  }

  private sample(): Expression {
    const { c, operands, opaque } = this;
    this.splitCoordinates();
    const { bias, level, ddx, ddy } = operands;
    const isImplicit = !level && !ddx && c.stage === "fragment";
    if (!opaque.isShadow && opaque.element === f32) {
      if (isImplicit || ddx)
        return this.call(ddx ? "textureSampleGrad" : bias ? "textureSampleBias" : "textureSample", operands);
      const chosen = level ?? c.zero(f32);
      return this.call("textureSampleLevel", {
        ...operands,
        level: this.readsDepths ? c.convert(chosen, i32) : chosen,
      });
    }
    if (!opaque.isShadow && opaque.dimension !== "2D") return this.refuse("");
    // Depths can be compared at the first level or at the implicit one, and integers gathered only from the first.
    const choosers = [bias, level, ddx, ddy].filter((each) => each !== undefined);
    const isFixed = choosers.every((each) => each.kind === "constant" && isZero(each.op.value));
    const option = opaque.isShadow ? "singleLevelDepth" : "singleLevelIntegers";
    if (!c.options[option] && !(isFixed && (opaque.isShadow || !isImplicit))) {
      return this.refuse(
        ` at a level that may not be the first, unless the option '${option}' says that there is no other`,
      );
    }
    for (const chooser of choosers) c.drop(operandOf(chooser));
    const plain = { ...operands, bias: undefined, level: undefined, ddx: undefined, ddy: undefined };
    if (!opaque.isShadow) return this.nearestTexel(plain);
    return this.call(isImplicit ? "textureSampleCompare" : "textureSampleCompareLevel", plain);
  }

  /** A gather obeys the sampler's wrapping. At the far corner of a texel, that texel is the last of its four. */
  private nearestTexel(operands: Operands): Expression {
    const { c } = this;
    const size = c.let(c.convert(c.op("textureDimensions", operands.texture as Expression), f32), "size");
    const coords = c.let(
      c.op("/", c.op("+", c.op("floor", c.op("*", operands.coords as Expression, size)), 1), size),
      "corner",
    );
    const layer = operands.layer && reusable(c, operands.layer);
    const channel = (i: number): Expression =>
      c.part(this.call("textureGather", { ...operands, coords, layer, component: c.constant(i32, i) }), 3);
    return c.construct(vectorOf(this.opaque.element, 4), [0, 1, 2, 3].map(channel));
  }

  private gather(): Expression {
    const { c, operands, opaque } = this;
    this.splitCoordinates();
    if (this.readsDepths) operands.component = undefined;
    else if (!opaque.isShadow) operands.component ??= c.zero(i32);
    const { offsets } = operands;
    if (!offsets) return this.gatherAt(operands.offset);
    for (const role of ["coords", "layer", "depth"] as const) operands[role] &&= reusable(c, operands[role]);
    // Each of the four offsets gives the texel that is last in an ordinary gather.
    return c.construct(
      vectorOf(opaque.element, 4),
      [0, 1, 2, 3].map((i) => c.part(this.gatherAt(c.part(offsets, i)), 3)),
    );
  }

  /** A Tree's offsets are small constants. Any other is added to the coordinates. */
  private gatherAt(offset: Expression | undefined): Expression {
    const { c } = this;
    const operands = { ...this.operands, offset, offsets: undefined };
    if (offset && !(offset.kind === "constant" && isSmallOffset(offset.op.value))) {
      const size = c.convert(c.op("textureDimensions", operands.texture as Expression), f32);
      operands.coords = c.op("+", operands.coords as Expression, c.op("/", c.convert(offset, f32), size));
      operands.offset = undefined;
    }
    return this.call(this.opaque.isShadow ? "textureGatherCompare" : "textureGather", operands);
  }
}

const isSmallOffset = (offset: Value): boolean => everyComponent(offset, (each) => each >= -8 && each <= 7);

/** The operand, as a constant if its role needs one. */
function constrained(c: Checker, { action }: TextureFunction, role: Role, operand: Operand): Operand {
  if (role !== "component" && role !== "offsets" && (role !== "offset" || (action === "gather" && !c.isEs)))
    return operand;
  const value = knownValue(c, operand, `the ${role}`);
  const isInRange =
    role === "component"
      ? everyComponent(value, (each) => each >= 0 && each <= 3)
      : action === "gather" || isSmallOffset(value);
  if (!isInRange)
    throw new SourceError(
      "invalid-constant",
      `the ${role} must be from ${role === "component" ? "0 to 3" : "-8 to 7"}`,
      operand.span,
    );
  return { ...operand, node: make.constant(operand.type, value, operand.span) };
}

export function lowerTextureCall(
  c: Checker,
  name: string,
  fn: TextureFunction,
  { roles }: TextureOverload,
  given: readonly Operand[],
): Expression {
  const [{ type, readOnly, isWriteOnly, span }] = given;
  if (fn.action === "load" ? isWriteOnly : fn.action === "store" && readOnly?.endsWith("readonly")) {
    throw new SourceError(
      "type-mismatch",
      `'${name}' cannot take an image that is '${isWriteOnly ? "writeonly" : "readonly"}'`,
      span,
    );
  }
  const args = given.map((operand, i) => constrained(c, fn, roles[i], operand));
  return callWithHandles(c, args, resultOf(fn, opaqueOf(type)), ([resource], values) => {
    const operands: Operands = Object.fromEntries(inAnyOrder(c, values).map((value, i) => [roles[i], value]));
    return new TextureCall(c, name, fn, resource, operands).lower();
  });
}
