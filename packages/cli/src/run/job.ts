/** The JSON that describes a job, and the JSON that describes its results. */
import type { Specialization } from "@nanoshade/compiler";
import {
  type Binding,
  describeSlot,
  type Interface,
  type InvocationResult,
  isBuffer,
  isTexture,
  type Job,
  numbersLayout,
  type Resource,
  type SamplerState,
  type Slot,
  type StageInputs,
  type StageVariable,
  sameSlot,
} from "@nanoshade/interpreter";
import { UsageError } from "../command.ts";
import { TEXTURE_FIELDS, type Texture, textureFromJson, textureToJson } from "./textures.ts";
import {
  bufferFromJson,
  bufferToJson,
  exampleOf,
  fieldsOf,
  type Json,
  type JsonObject,
  scalarFromJson,
  scalarToJson,
  wrong,
} from "./values.ts";

export const JOB_FIELDS = ["entryPoint", "constants", "workgroups", "bindings", "immediates", "invocations"];

const SAMPLER_FIELDS = [
  ...["U", "V", "W"].map((axis) => `addressMode${axis}`),
  ...["magFilter", "minFilter", "mipmapFilter", "lodMinClamp", "lodMaxClamp", "compare"],
];

const slotKey = ({ group, binding, element }: Slot): string =>
  [group, binding, element].filter((part) => part !== undefined).join(".");

/** The resources of an entry point, under the keys that JSON has for them. */
class Resources {
  /** Where variables of one kind share a slot, the first stands for them all. */
  readonly all: readonly Resource[];

  constructor({ resources }: Interface) {
    const isTwin = (a: Resource, b: Resource): boolean => a.kind === b.kind && slotKey(a) === slotKey(b);
    this.all = resources.filter((resource) => resources.find((other) => isTwin(other, resource)) === resource);
  }

  /** Its name, or its slot if that does not tell it apart. */
  keyOf(resource: Resource): string {
    const isAmbiguous = this.all.some((other) => other.name === resource.name && slotKey(other) !== slotKey(resource));
    return isAmbiguous || !resource.name ? slotKey(resource) : resource.name;
  }

  /** Whether it is half of a combined image-sampler, which is written as a texture with a `sampler`. */
  isCombined(resource: Resource): boolean {
    return this.all.some((other) => other !== resource && slotKey(other) === slotKey(resource));
  }
}

export type PngReader = (resource: Resource & { kind: "texture" }, path: string) => Promise<Texture>;

async function bindingsFromJson(resources: Resources, json: Json, readPng: PngReader): Promise<Binding[]> {
  const keys = resources.all.flatMap((resource) => [resources.keyOf(resource), slotKey(resource)]);
  const given = fieldsOf(json, "bindings", [...new Set(keys)]);
  const bindings: Binding[] = [];
  for (const resource of resources.all) {
    const { group, binding, element } = resource;
    const slot = { group, binding, element };
    const key = resources.keyOf(resource) in given ? resources.keyOf(resource) : slotKey(resource);
    const value = given[key];
    const path = `bindings.${key}`;
    if (value === undefined) {
      throw new UsageError(
        `the ${resource.kind} ${describeSlot(resource)} is not bound: --template shows what to give`,
      );
    }
    if (resource.kind === "buffer") {
      bindings.push({ ...slot, data: bufferFromJson(resource.layout, value, path) });
    } else if (resource.kind === "sampler") {
      const state = resources.isCombined(resource) ? ((value as JsonObject | null)?.sampler ?? {}) : value;
      bindings.push({ ...slot, sampler: fieldsOf(state, path, SAMPLER_FIELDS) as SamplerState });
    } else {
      const fields = fieldsOf(
        value,
        path,
        resources.isCombined(resource) ? [...TEXTURE_FIELDS, "sampler"] : TEXTURE_FIELDS,
      );
      bindings.push({
        ...slot,
        ...(fields.png ? await readPng(resource, String(fields.png)) : textureFromJson(resource, fields, path)),
      });
    }
  }
  return bindings;
}

function inputsFromJson(variables: readonly StageVariable[], json: Json, path: string): StageInputs {
  const given = fieldsOf(json, path, [...new Set(variables.flatMap(({ name, key }) => [name || key, key]))]);
  const inputs: Record<string, number[]> = {};
  for (const { name, key, scalar, count, component } of variables) {
    const value = given[name] ?? given[key];
    if (value === undefined) continue;
    const where = `${path}.${name in given ? name : key}`;
    const parts = [value].flat();
    if (parts.length !== count) throw wrong(where, count === 1 ? "one value" : `a list of ${count}`, value);
    inputs[key] ??= [];
    for (const [i, part] of parts.entries()) inputs[key][component + i] = scalarFromJson(part, scalar, where);
  }
  return inputs;
}

export async function jobFromJson(shader: Interface, fields: JsonObject, readPng: PngReader): Promise<Job> {
  const { workgroups, bindings = {}, immediates, invocations } = fields;
  if (invocations !== undefined && !Array.isArray(invocations)) throw wrong("invocations", "a list", invocations);
  return {
    workgroups: workgroups as number[] | undefined,
    bindings: await bindingsFromJson(new Resources(shader), bindings, readPng),
    immediates:
      shader.immediates && immediates !== undefined
        ? bufferFromJson(shader.immediates, immediates, "immediates")
        : undefined,
    invocations: invocations?.map((json, i) => inputsFromJson(shader.inputs, json, `invocations[${i}]`)),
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

const isWritten = ({ resources }: Interface, slot: Slot): boolean =>
  resources.some((resource) => "writable" in resource && resource.writable && sameSlot(resource, slot));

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
