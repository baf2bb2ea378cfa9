/** Declares the variables at module scope, and says what the host must bind to them. */

import {
  type Access,
  comparisonSampler,
  type Global,
  Has,
  hasNode,
  isBufferSpace,
  type PointerType,
  roundUp,
  type SamplerType,
  Scalars,
  type StageIo,
  type Sym,
  storedType,
  type TexelFormat,
  type TextureType,
  type Type,
  zeroOf,
} from "@nanoshade/ir";
import { isBetweenStages } from "@nanoshade/transform";
import { isStd140 } from "../lower/lay-out-blocks.ts";
import { uniformSuffixOf } from "../lower/name-interface.ts";
import type { GlslCombinedSampler, GlslSourceResource, GlslUniformBlock } from "../result.ts";
import { builtInName } from "./built-in-values.ts";
import type { CombinedSampler } from "./combined-samplers.ts";
import { BLOCK_MEMBER, expressionText } from "./expressions.ts";
import type { Printer } from "./printer.ts";
import { declarationText, textureText } from "./types.ts";
import { valueText } from "./values.ts";

const isBuffer = ({ symbol }: Global): boolean => isBufferSpace((symbol.type as PointerType).space);

/** Names the blocks, each after its variable, and the combined samplers. */
export function declareUniforms({ tree, names, samplers, stage, isVulkan }: Printer): void {
  const suffix = isVulkan ? "_block" : uniformSuffixOf(stage);
  for (const global of tree.globals) if (isBuffer(global)) names.declare(global, global.name + suffix, false);
  for (const combined of samplers.all) names.declare(combined, combined.name + suffix, false);
}

export function membersText(p: Printer, type: Type): string {
  const members =
    type.kind === "struct"
      ? type.members.map((member, i) => declarationText(p, member.type, () => p.names.ofMember(type, i)))
      : [declarationText(p, type, () => BLOCK_MEMBER)];
  return `{\n${members.map((member) => p.room.take(`  ${member};\n`)).join("")}}`;
}

const layoutText = (...parts: (string | false | undefined)[]): string => `layout(${parts.filter(Boolean).join(", ")}) `;

const slotText = ({ group, binding }: Global): string =>
  group === undefined ? "push_constant" : `set = ${group}, binding = ${binding}`;

/** A barrier makes a write visible to other invocations only if its memory is coherent. */
function memoryQualifiers(p: Printer, { sharing }: Sym, access: Access): string {
  const hasBarrier = (): boolean =>
    hasNode(
      p.tree,
      Has.Effect,
      (node) => node.kind === "builtin" && ["storage", "texture"].includes(node.op.row.orders as string),
    );
  const isCoherent = sharing?.coherent || sharing?.nonPrivate || (access === "read_write" && hasBarrier());
  const shared = sharing?.volatile ? "volatile " : isCoherent ? "coherent " : "";
  return shared + (access === "read_write" ? "" : `${access}only `);
}

function blockText(p: Printer, global: Global): string {
  const { space, access, element } = global.symbol.type as PointerType;
  const layout = layoutText(isStd140(space, p.isVulkan) ? "std140" : "std430", p.isVulkan && slotText(global));
  const keyword = space === "storage" ? `${memoryQualifiers(p, global.symbol, access)}buffer` : "uniform";
  return `${layout}${keyword} ${p.names.of(global)} ${membersText(p, element)} ${p.names.of(global.symbol)};`;
}

const ENCODINGS: Readonly<Record<string, string>> = { unorm: "", snorm: "_snorm", uint: "ui", sint: "i", float: "f" };

/** Nothing for the one format that GLSL has no name for. */
function formatText(format: TexelFormat): string | undefined {
  if (format === "bgra8unorm") return undefined;
  if (format === "rg11b10ufloat") return "r11f_g11f_b10f";
  return format.replace("10a2", "10_a2").replace(/[a-z]+$/, (encoding) => ENCODINGS[encoding]);
}

function handleText(p: Printer, global: Global, type: TextureType | SamplerType): string {
  const name = p.names.of(global.symbol);
  const format = type.kind === "texture" && type.format && formatText(type.format);
  const start = `${layoutText(slotText(global), format)}uniform `;
  if (type.kind === "sampler") return `${start}${type === comparisonSampler ? "samplerShadow" : "sampler"} ${name};`;
  if (type.shape.class !== "storage") return `${start}${textureText(type, "texture", true)} ${name};`;
  if (!format && type.access !== "write") p.extensions.add("GL_EXT_shader_image_load_formatted");
  return `${start}${memoryQualifiers(p, global.symbol, type.access)}${textureText(type, "image", true)} ${name};`;
}

/** An integer cannot be interpolated, and GLSL ES wants both stages to say so. */
export const isFlat = ({ io, symbol }: Global): boolean =>
  io?.interpolation === "flat" || (storedType(symbol.type).bit & Scalars.integer) !== 0;

function interpolationText(global: Global, { interpolation, sampling }: StageIo): string {
  if (isFlat(global)) return "flat ";
  const place = sampling === "centroid" || sampling === "sample" ? `${sampling} ` : "";
  return (interpolation === "linear" ? "noperspective " : "") + place;
}

function ioText(p: Printer, global: Global, io: StageIo): string {
  const { space, element } = global.symbol.type as PointerType;
  const direction = space === "input" ? "in" : "out";
  const invariance = io.invariant && space === "output" ? "invariant " : "";
  const builtIn = builtInName(p, global.symbol);
  if (builtIn?.endsWith("Distance")) return `${direction} ${declarationText(p, element, () => builtIn)};`;
  if (builtIn) return invariance && `${invariance}${builtIn};`;
  const isVarying = isBetweenStages(global, p.stage);
  const index = io.blendSource !== undefined && `index = ${io.blendSource}`;
  const layout = isVarying && !p.isVulkan ? "" : layoutText(`location = ${io.location}`, index);
  const declaration = declarationText(p, element, () => p.names.of(global.symbol));
  return `${layout}${invariance}${isVarying ? interpolationText(global, io) : ""}${direction} ${declaration};`;
}

/** It is empty for a variable that GLSL does not declare. */
export function globalText(p: Printer, global: Global): string {
  const { symbol, io, initializer, uninitialized } = global;
  const { space, element } = symbol.type as PointerType;
  if (io) return ioText(p, global, io);
  if (isBuffer(global)) return blockText(p, global);
  if (space === "handle") return p.isVulkan ? handleText(p, global, element as TextureType | SamplerType) : "";
  const declaration = declarationText(p, element, () => p.names.of(symbol));
  if (space === "workgroup") return `shared ${declaration};`;
  if (uninitialized) return `${declaration};`;
  return `${declaration} = ${initializer ? expressionText(p, initializer) : valueText(p, zeroOf(element), element)};`;
}

export function uniformBlocksOf({ tree, names, isVulkan }: Printer): GlslUniformBlock[] {
  return (isVulkan ? [] : tree.globals.filter(isBuffer)).map((global) => ({
    name: names.of(global),
    group: global.group,
    binding: global.binding,
    size: roundUp(16, storedType(global.symbol.type).size),
  }));
}

const resourceOf = ({ name, group = 0, binding = 0 }: Global): GlslSourceResource => ({ name, group, binding });

export function describeSampler({ names }: Printer, combined: CombinedSampler): GlslCombinedSampler {
  const { texture, sampler, compares } = combined;
  return {
    name: names.of(combined),
    type: textureText(storedType(texture.symbol.type) as TextureType, "sampler", false) + (compares ? "Shadow" : ""),
    texture: resourceOf(texture),
    sampler: sampler && resourceOf(sampler),
  };
}
