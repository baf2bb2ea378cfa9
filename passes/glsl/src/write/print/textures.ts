/** Spells the builtins that take a texture, by what each does. */

import {
  type BuiltinCall,
  coordinateCount,
  f32,
  hasMipLevels,
  i32,
  type ScalarType,
  type TextureRole,
  type TextureShape,
  type TextureType,
  type TextureUse,
  textureAmong,
  textureRoles,
  u32,
  withScalar,
} from "@nanoshade/ir";
import type { CombinedSampler } from "./combined-samplers.ts";
import { callOf, type Phrase, type Printer, primary } from "./printer.ts";
import { convertedTo } from "./spellings.ts";
import { textureText } from "./types.ts";

/** One call of a texture builtin. */
class TextureCall {
  private readonly p: Printer;
  private readonly call: BuiltinCall;
  private readonly args: readonly Phrase[];
  private readonly roles: readonly TextureRole[];
  private readonly use: TextureUse;
  private readonly type: TextureType;
  private readonly shape: TextureShape;
  /** GLSL ES keeps a texture of one dimension as one row of two. */
  private readonly isRow: boolean;

  constructor(p: Printer, call: BuiltinCall, args: readonly Phrase[]) {
    this.p = p;
    this.call = call;
    this.args = args;
    this.roles = textureRoles(call.op, call.args);
    this.use = call.op.row.texture as TextureUse;
    this.type = textureAmong(call.args) as TextureType;
    this.shape = this.type.shape;
    this.isRow = this.shape.dimension === "1d" && !p.isVulkan;
  }

  phrase(): Phrase {
    const { action, compares } = this.use;
    if (action === "query") return this.query();
    const { text } =
      action === "load" || action === "store" ? this.texel() : action === "gather" ? this.gather() : this.sample();
    return primary(this.shape.class === "depth" && action !== "gather" && !compares ? `${text}.r` : text);
  }

  /** The operand with this role, as a list of one or none. */
  private operand(role: TextureRole, scalar?: ScalarType): string[] {
    const i = this.roles.indexOf(role);
    if (i < 0) return [];
    return [(scalar ? convertedTo(this.p, scalar, this.args[i], this.call.args[i].type) : this.args[i]).text];
  }

  private called(name: string, ...operands: (readonly string[])[]): Phrase {
    return callOf(this.p, name, [this.handle(), ...operands.flat()]);
  }

  private handle(): string {
    const { p } = this;
    if (!p.isVulkan) return p.names.of(p.samplers.of(this.call) as CombinedSampler);
    const [texture, sampler] = [...this.operand("texture"), ...this.operand("sampler")];
    if (sampler)
      return `${textureText(this.type, "sampler", true)}${this.use.compares ? "Shadow" : ""}(${texture}, ${sampler})`;
    if (this.shape.class !== "storage") p.extensions.add("GL_EXT_samplerless_texture_functions");
    return texture;
  }

  /** The coordinates, with the layer and anything more after them in one vector. */
  private address(scalar: ScalarType, more: readonly string[] = []): string[] {
    const coords = this.operand("coords", scalar);
    const rest = [...(this.isRow ? [scalar === f32 ? "0.5" : "0"] : this.operand("layer", scalar)), ...more];
    if (rest.length === 0) return coords;
    const vector = `${scalar === f32 ? "" : "i"}vec${coordinateCount(this.shape) + rest.length}`;
    return [callOf(this.p, vector, [...coords, ...rest]).text];
  }

  private query(): Phrase {
    const { p, shape } = this;
    const { query } = this.use;
    if (query === "levels" || query === "samples")
      return callOf(p, "uint", [this.called(query === "levels" ? "textureQueryLevels" : "textureSamples").text]);
    const level = hasMipLevels(shape) ? [this.operand("level", i32)[0] ?? "0"] : [];
    const { text } = this.called(shape.class === "storage" ? "imageSize" : "textureSize", level);
    const part = query === "layers" ? ".z" : shape.arrayed ? ".xy" : this.isRow ? ".x" : "";
    return convertedTo(p, u32, primary(text + part), withScalar(this.call.type, i32));
  }

  private texel(): Phrase {
    const at = this.address(i32);
    if (this.use.action === "store") return this.called("imageStore", at, this.operand("value"));
    if (this.shape.class === "storage") return this.called("imageLoad", at);
    return this.called("texelFetch", at, this.operand("level", i32), this.operand("sample", i32));
  }

  private gather(): Phrase {
    const offset = this.operand("offset");
    const name = offset.length > 0 ? "textureGatherOffset" : "textureGather";
    return this.called(name, this.address(f32), this.operand("depth"), offset, this.operand("component", i32));
  }

  private sample(): Phrase {
    const { p, shape } = this;
    const { level, compares } = this.use;
    const [offset, depth] = [this.operand("offset"), this.operand("depth")];
    // The reference goes with the coordinates, unless there are four already.
    const at =
      shape.arrayed && shape.dimension === "cube" ? [...this.address(f32), ...depth] : this.address(f32, depth);
    const sampled = (way: string, ...operands: string[]): Phrase =>
      this.called(`texture${way}${offset.length > 0 ? "Offset" : ""}`, at, operands, offset, this.operand("bias"));
    if (level === "explicit") return sampled("Lod", ...this.operand("level", f32));
    if (level === "gradient") return sampled("Grad", ...this.operand("ddx"), ...this.operand("ddy"));
    // A comparison in an array or a cube has no form with a level, nor in GLSL ES with an offset. Gradients say the same.
    const lacksForms = compares && (shape.arrayed || shape.dimension === "cube");
    if (level !== "base") {
      if (!lacksForms || p.isVulkan || offset.length === 0) return sampled("");
      const [coords] = this.operand("coords");
      return sampled("Grad", `dFdx(${coords})`, `dFdy(${coords})`);
    }
    if (lacksForms && !p.isVulkan) {
      const flat = `vec${coordinateCount(shape)}(0.0)`;
      return sampled("Grad", flat, flat);
    }
    if (lacksForms) p.extensions.add("GL_EXT_texture_shadow_lod");
    return sampled("Lod", "0.0");
  }
}

export const texturePhrase = (p: Printer, call: BuiltinCall, args: readonly Phrase[]): Phrase =>
  new TextureCall(p, call, args).phrase();
