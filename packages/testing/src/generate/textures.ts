/** Textures, and calls to the texture builtins, whose operands follow from the compiler's own rules. */
import {
  type Builtin,
  builtinFunctions,
  builtinNamed,
  f32,
  i32,
  type Pattern,
  preferredScalar,
  Scalars,
  scalarOrVector,
  storageTextureOf,
  TEXTURE_SHAPES,
  type TextureParameter,
  type TextureSignature,
  type TextureType,
  type Type,
  textureOf,
  textureSignature,
  u32,
  words,
} from "@nanoshade/ir";
import { times } from "../random.ts";
import type { Draft } from "./draft.ts";
import { expression, runtime } from "./operands.ts";
import { pathInto } from "./places.ts";
import { claimCollective, isUniform, type Site } from "./site.ts";
import { contains } from "./types.ts";

const FORMATS = words("rgba8unorm rgba8snorm rgba8uint rgba16sint rgba16float r32uint r32sint r32float rgba32float");

function declareTexture(draft: Draft, type: TextureType): void {
  const name = draft.name("tex");
  draft.declare(`${draft.slot()} var ${name}: ${type.name};`);
  draft.textures.push({ name, type });
}

const shapesWhere = (isStorage: boolean) =>
  Object.values(TEXTURE_SHAPES).filter((shape) => (shape.class === "storage") === isStorage);

export function declareReadOnlyTexture(draft: Draft): void {
  const { random } = draft;
  const { texture_2d, texture_external } = TEXTURE_SHAPES;
  const shape = random.pick([...shapesWhere(false), texture_2d, texture_2d, texture_external, texture_external]);
  const element = shape.class === "sampled" ? random.pick([f32, f32, f32, u32, i32]) : f32;
  declareTexture(draft, textureOf(shape, element));
}

export function declareStorageTexture(draft: Draft, isAlone: boolean): void {
  const { random } = draft;
  const format = random.pick(FORMATS);
  const access = isAlone && format.startsWith("r32") ? "read_write" : random.chance(0.8) ? "write" : "read";
  declareTexture(draft, storageTextureOf(random.pick(shapesWhere(true)), format, access));
}

function operand(site: Site, texture: string, { role, accepts }: TextureParameter, depth: number): string {
  const { draft } = site;
  const { random } = draft;
  if (role === "texture") return texture;
  if (role === "sampler") {
    const { name } = accepts as Type;
    return draft.declareOnce(`the_${name}`, () => `${draft.slot()} var the_${name}: ${name};`);
  }
  const { scalars, shape, count } = accepts as Pattern;
  if (role === "component") return `${random.below(4)}`;
  if (role === "offset") return `vec${count}(${times(count, () => random.between(-8, 7)).join(", ")})`;
  const scalar = scalars === (Scalars.i32 | Scalars.u32) ? random.pick([i32, u32]) : preferredScalar(scalars);
  const type = scalarOrVector(scalar, shape === "scalar" ? 1 : count);
  if (role === "value") return expression(site, type, depth);
  const value = runtime(site, type, depth - 1);
  if (scalar === f32) return role === "bias" ? value : `${value} * 0.125`;
  if (draft.wants("outOfBounds", 0.4)) return value;
  if (role === "coords") return `${value} & ${type.name}(1)`;
  return random.chance(0.5) ? "0" : `${value} & 1`;
}

function operands(site: Site, texture: string, { parameters }: TextureSignature, depth: number): string[] {
  return parameters
    .filter(({ optional }) => !optional || site.draft.random.chance(0.4))
    .map((parameter) => operand(site, texture, parameter, depth));
}

let readers: readonly Builtin[] | undefined;

export function textureRead(site: Site, wanted: Type, depth: number): string | undefined {
  const { random, textures } = site.draft;
  if (textures.length === 0 || site.needsUniform) return undefined;
  readers ??= [...builtinFunctions.values()].filter(({ isTexture, row }) => isTexture && !row.effect);
  const { name, type } = random.pick(textures);
  const hasDerivatives = isUniform(site) && site.routine.launch?.stage === "fragment";
  const calls = readers.flatMap((builtin) => {
    const signature = (hasDerivatives || !builtin.row.collective) && textureSignature(builtin, type);
    return signature && contains(signature.result, wanted) ? [{ builtin, signature }] : [];
  });
  if (calls.length === 0) return undefined;
  const { builtin, signature } = calls[random.weighted(calls.map(({ builtin }) => (builtin.guard ? 3 : 1)))];
  if (builtin.row.collective) claimCollective(site, "fragment");
  const text = `${builtin.name}(${operands(site, name, signature, depth).join(", ")})`;
  return pathInto(site, text, signature.result, wanted, 0);
}

export function textureWrite(site: Site): string | undefined {
  const { random, textures } = site.draft;
  const writable = textures.filter(({ type }) => type.access !== "read");
  if (writable.length === 0) return undefined;
  const { name, type } = random.pick(writable);
  const signature = textureSignature(builtinNamed("textureStore"), type) as TextureSignature;
  const args = operands(site, name, signature, 2);
  const team = site.routine.launch?.team;
  // Each invocation has a column of its own.
  if (team)
    args[1] =
      { "1d": team.slot, "2d": `vec2(${team.slot}, 0)` }[type.shape.dimension as string] ?? `vec3(${team.slot}, 0, 0)`;
  return `textureStore(${args.join(", ")});`;
}
