/** The limits of a WebGPU device that a shader can exceed. */

import { optionIs, suggestion } from "@nanoshade/pipeline";

const DEFAULTS = {
  maxBindGroups: 4,
  maxBindingsPerBindGroup: 1000,
  maxSampledTexturesPerShaderStage: 16,
  maxSamplersPerShaderStage: 16,
  maxStorageBuffersPerShaderStage: 8,
  maxStorageBuffersInVertexStage: 8,
  maxStorageBuffersInFragmentStage: 8,
  maxStorageTexturesPerShaderStage: 4,
  maxStorageTexturesInVertexStage: 4,
  maxStorageTexturesInFragmentStage: 4,
  maxUniformBuffersPerShaderStage: 12,
  maxUniformBufferBindingSize: 65_536,
  maxStorageBufferBindingSize: 134_217_728,
  maxImmediateSize: 64,
  maxVertexAttributes: 16,
  maxInterStageShaderVariables: 16,
  maxColorAttachments: 8,
  maxComputeWorkgroupStorageSize: 16_384,
  maxComputeInvocationsPerWorkgroup: 256,
  maxComputeWorkgroupSizeX: 256,
  maxComputeWorkgroupSizeY: 256,
  maxComputeWorkgroupSizeZ: 64,
};

export type LimitName = keyof typeof DEFAULTS;
export type Limits = Readonly<Record<LimitName, number>>;

/** A device's `limits`, or some of them. Any that is left out has WebGPU's default. */
export type DeviceLimits = { readonly [Name in LimitName]?: number };

/** Throws a `TypeError` at a misspelt name. A device has other limits too, which are ignored. */
export function limitsFrom(given: DeviceLimits | "default"): Limits {
  if (given === "default") return DEFAULTS;
  optionIs.where(
    `a device's limits, or "default"`,
    (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  )(given, "limits");
  const names = Object.keys(DEFAULTS) as LimitName[];
  for (const key of Object.keys(given).filter((each) => !Object.hasOwn(DEFAULTS, each))) {
    const hint = suggestion(key, names);
    if (hint || !/^m(ax|in)[A-Z]/.test(key)) throw new TypeError(`'limits' has no limit '${key}'${hint}`);
  }
  const limitNamed = (name: LimitName): number => {
    // Older browsers have one limit for all stages.
    const value = given[name] ?? given[name.replace(/In\w+Stage$/, "PerShaderStage") as LimitName] ?? DEFAULTS[name];
    optionIs.where("a number", (each) => typeof each === "number" && each >= 0)(value, `limits.${name}`);
    return value;
  };
  return Object.fromEntries(names.map((name) => [name, limitNamed(name)])) as Limits;
}
