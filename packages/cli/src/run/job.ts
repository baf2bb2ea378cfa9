/** The JSON that describes a job, and the JSON that describes its results. */

import {
  bindingsByName,
  bufferFromJson,
  inputsByName,
  isObject,
  isWritten,
  type Json,
  type JsonObject,
  Resources,
  type Texture,
  wrong,
} from "@nanoshade/compiler";
import {
  type Interface,
  type InvocationResult,
  isBuffer,
  isTexture,
  type Job,
  numbersLayout,
  type Resource,
  type StageVariable,
} from "@nanoshade/interpreter";
import type { Specialization } from "@nanoshade/overrides";
import { UsageError } from "../command.ts";
import { textureToJson } from "./textures.ts";
import { bufferToJson, exampleOf, scalarToJson } from "./values.ts";

export const JOB_FIELDS = ["entryPoint", "constants", "workgroups", "bindings", "immediates", "invocations"];

export type PngReader = (resource: Resource & { kind: "texture" }, path: string) => Promise<Texture>;

/** Puts the texels of each PNG file in place of its name. */
async function withPictures(shader: Interface, bindings: Json, readPng: PngReader): Promise<Json> {
  if (!isObject(bindings)) return bindings;
  const resources = new Resources(shader);
  const read: Record<string, unknown> = { ...bindings };
  for (const resource of resources.all) {
    const key = resources.keyIn(bindings, resource);
    const given = bindings[key];
    if (resource.kind !== "texture" || !isObject(given) || !given.png) continue;
    const { png, ...others } = given;
    read[key] = { ...others, samples: undefined, ...(await readPng(resource, String(png))) };
  }
  return read as Json;
}

export async function jobFromJson(shader: Interface, fields: JsonObject, readPng: PngReader): Promise<Job> {
  const { workgroups, bindings = {}, immediates, invocations } = fields;
  if (invocations !== undefined && !Array.isArray(invocations)) throw wrong("invocations", "a list", invocations);
  return {
    workgroups: workgroups as number[] | undefined,
    bindings: bindingsByName(shader, await withPictures(shader, bindings, readPng), ": --template shows what to give"),
    immediates:
      shader.immediates && immediates !== undefined
        ? bufferFromJson(shader.immediates, immediates, "immediates")
        : undefined,
    invocations: invocations?.map((json, i) => inputsByName(shader.inputs, json, `invocations[${i}]`)),
  };
}

function outputsToJson(variables: readonly StageVariable[], { discarded, outputs }: InvocationResult): Json {
  if (discarded) return { discarded };
  const entries = Object.entries(outputs).map(([key, values]): [string, Json] => {
    const { scalar } = variables.find((variable) => variable.key === key) as StageVariable;
    const parts = values.map((value) => (value === null ? null : scalarToJson(value, scalar)));
    return [key, parts.length === 1 && key !== "clip_distances" ? parts[0] : parts];
  });
  return Object.fromEntries(entries);
}

/** As JSON, each scalar takes many times its own size. */
const MOST_BYTES_PRINTED = 2 ** 25;

/** Refuses, before the run, a job whose results could not be printed after it. */
export function requirePrintable(shader: Interface, { bindings = [] }: Job): void {
  const bytes = bindings
    .filter((binding) => isWritten(shader, binding))
    .map((binding) => (isBuffer(binding) ? binding.data : isTexture(binding) ? binding.levels[0] : undefined))
    .reduce((sum, data) => sum + (data?.byteLength ?? 0), 0);
  if (bytes <= MOST_BYTES_PRINTED) return;
  throw new UsageError(
    `the shader can write ${bytes} bytes, and at most ${MOST_BYTES_PRINTED} are printed as JSON: call 'run' from code`,
  );
}

/** The bindings that the shader can write, as they now are, and the outputs of its vertices or fragments. */
export function resultsToJson(
  shader: Interface,
  { bindings = [] }: Job,
  invocations?: readonly InvocationResult[],
): Json {
  const resources = new Resources(shader);
  const written = resources.all.flatMap((resource, i): [string, Json][] => {
    const binding = bindings[i];
    const key = resources.keyOf(resource);
    if (!isWritten(shader, resource)) return [];
    if (resource.kind === "buffer" && isBuffer(binding)) return [[key, bufferToJson(resource.layout, binding.data)]];
    return resource.kind === "texture" && isTexture(binding) ? [[key, textureToJson(resource, binding)]] : [];
  });
  return {
    bindings: written.length > 0 ? Object.fromEntries(written) : undefined,
    invocations: invocations?.map((result) => outputsToJson(shader.outputs, result)),
  };
}

/** A job that runs as it stands, to be filled in. */
export function templateFor(shader: Interface, { entryPoint, constants = {} }: Specialization): Json {
  const resources = new Resources(shader);
  const bindings: JsonObject = {};
  for (const resource of resources.all) {
    const key = resources.keyOf(resource);
    if (resource.kind === "buffer") bindings[key] = exampleOf(resource.layout);
    else if (resource.kind === "sampler") bindings[key] ??= { magFilter: "nearest", minFilter: "nearest" };
    else {
      const layers = resource.dimension === "cube" ? 6 : 1;
      const texels = Array.from({ length: layers }, () => [0, 0, 0, 1]);
      bindings[key] = { size: [1, 1, layers], texels, sampler: resources.isCombined(resource) ? {} : undefined };
    }
  }
  const inputs = shader.inputs.filter(({ key }) => /^\d/.test(key));
  const example = ({ name, key, scalar, count }: StageVariable) => [
    name || key,
    exampleOf(numbersLayout(scalar, count)),
  ];
  return {
    entryPoint,
    constants: Object.keys(constants).length > 0 ? constants : undefined,
    workgroups: shader.stage === "compute" ? [1, 1, 1] : undefined,
    bindings,
    immediates: shader.immediates && exampleOf(shader.immediates),
    invocations: shader.stage === "compute" ? undefined : [Object.fromEntries(inputs.map(example))],
  };
}
