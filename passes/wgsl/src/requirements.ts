/** What WGSL text needs of a browser and of a WebGPU device. */
import { callGraphOf, type Extension, globalsOf, storedType, type TextureType, type Tree } from "@nanoshade/ir";
import { CompileError, pipeline } from "@nanoshade/pipeline";
import { LANGUAGE_FEATURES, type LanguageFeature } from "./grammar/target.ts";
import { parse } from "./parse/parse.ts";
import type * as Syntax from "./syntax.ts";
import { typecheck } from "./typecheck/typecheck.ts";
import { checkUniformity } from "./uniformity/uniformity.ts";

/** What WGSL output needs. Each list is sorted. */
export interface WebGpuRequirements {
  /** The `requiredFeatures` to give to `requestDevice`. */
  readonly features: WebGpuFeature[];
  /** The names that `navigator.gpu.wgslLanguageFeatures` must have. */
  readonly languageFeatures: LanguageFeature[];
}

const FEATURE_OF_EXTENSION = {
  f16: "shader-f16",
  clip_distances: "clip-distances",
  dual_source_blending: "dual-source-blending",
  subgroups: "subgroups",
  subgroup_size_control: "subgroup-size-control",
  primitive_index: "primitive-index",
} as const satisfies Record<Extension, string>;

type WebGpuFeature =
  (typeof FEATURE_OF_EXTENSION)[Extension] | "bgra8unorm-storage" | "texture-formats-tier1" | "texture-formats-tier2";

/** The formats that the second tier lets a shader both read and write. Every device allows that for r32. */
const TIER_2_READ_WRITE = /^(r(gba)?(8(unorm|.int)|16(float|.int))|rgba32)/;

const reader = pipeline(parse);
const checker = pipeline(typecheck, checkUniformity);

function treeIfAllowed(syntax: Syntax.Module, languageFeatures: readonly LanguageFeature[]): Tree | undefined {
  try {
    return checker.run(syntax, { target: { languageFeatures } }).output;
  } catch (error) {
    if (error instanceof CompileError) return undefined;
    throw error;
  }
}

/**
 * Only the front end knows what each language extension allows, so it is asked which of these the module cannot do
 * without. Few are ever needed, so they are taken away half at a time.
 */
function neededAmong(syntax: Syntax.Module, suspects: readonly LanguageFeature[]): LanguageFeature[] {
  if (suspects.length === 1) return [...suspects];
  const middle = suspects.length >> 1;
  const isNeeded = (half: readonly LanguageFeature[]): boolean =>
    !treeIfAllowed(
      syntax,
      LANGUAGE_FEATURES.filter((feature) => !half.includes(feature)),
    );
  return [suspects.slice(0, middle), suspects.slice(middle)]
    .filter(isNeeded)
    .flatMap((half) => neededAmong(syntax, half));
}

/** The first tier has the formats that its language extension has, so the front end is asked about those too. */
const isCoreFormat = (format: string): boolean =>
  !!treeIfAllowed(reader.run(`alias T = texture_storage_2d<${format}, write>;`).output, []);

function featureOfTexture({ format, access }: TextureType): WebGpuFeature[] {
  if (!format) return [];
  if (format === "bgra8unorm") return ["bgra8unorm-storage"];
  if (access === "read_write" && TIER_2_READ_WRITE.test(format)) return ["texture-formats-tier2"];
  return isCoreFormat(format) ? [] : ["texture-formats-tier1"];
}

/** A format matters to the device only in a layout, so a texture that no entry point uses needs nothing of it. */
function featuresOfTextures(tree: Tree): WebGpuFeature[] {
  const used = callGraphOf(tree).reachedFrom(tree.functions.filter((fn) => fn.entryPoint));
  const globals = new Set([...used].flatMap((fn) => [...globalsOf(fn)]));
  return [...globals]
    .map(({ type }) => storedType(type))
    .flatMap((type) => (type.kind === "texture" ? featureOfTexture(type) : []));
}

/** Throws `CompileError` if the text is not valid. */
export function webGpuRequirements(wgsl: string): WebGpuRequirements {
  const syntax = reader.run(wgsl).output;
  const plain = treeIfAllowed(syntax, []);
  const tree = plain ?? checker.run(syntax).output;
  const enabled = syntax.enables.map(({ text }) => FEATURE_OF_EXTENSION[text as Extension]);
  return {
    features: [...new Set([...enabled, ...featuresOfTextures(tree)])].sort(),
    languageFeatures: plain ? [] : neededAmong(syntax, LANGUAGE_FEATURES).sort(),
  };
}
