import {
  type ArrayType,
  type Constant,
  definePass,
  type Global,
  isExternalTexture,
  type PointerType,
  roundUp,
  type Tree,
  type TreeFunction,
} from "@nanoshade/ir";
import type { Context, Span } from "@nanoshade/pipeline";
import type { LimitName, Limits } from "./device-limits.ts";
import { entryOf, inputsOf, isLocated, outputsOf, type Port } from "./ports.ts";

/** How much of a limit something takes. `what` comes before "but the limit is". */
interface Demand {
  readonly limit: LimitName;
  readonly amount: number;
  readonly what: string;
  readonly span: Span;
}

const SLOTS = {
  sampled: ["maxSampledTexturesPerShaderStage", "sampled textures"],
  sampler: ["maxSamplersPerShaderStage", "samplers"],
  uniform: ["maxUniformBuffersPerShaderStage", "uniform buffers"],
  storage: ["maxStorageBuffersPerShaderStage", "storage buffers"],
  written: ["maxStorageTexturesPerShaderStage", "storage textures"],
} as const;

type SlotKind = keyof typeof SLOTS;

function slotsOf({ symbol }: Global): SlotKind[] {
  const { space, element } = symbol.type as PointerType;
  if (space === "uniform" || space === "storage") return [space];
  if (element.kind !== "texture") return element.kind === "sampler" ? ["sampler"] : [];
  if (isExternalTexture(element)) return ["sampled", "sampled", "sampled", "sampled", "sampler", "uniform"];
  return [element.format ? "written" : "sampled"];
}

function* demandsOfVariables({ globals }: Tree, { name, symbol, entryPoint }: TreeFunction): Generator<Demand> {
  for (const {
    symbol: { span, type },
    name: variable,
    group,
    binding = 0,
  } of globals) {
    const {
      space,
      element: { size },
    } = type as PointerType;
    if (space === "immediate")
      yield { limit: "maxImmediateSize", amount: size, what: `'${variable}' takes ${size} bytes`, span };
    if (group === undefined) continue;
    yield { limit: "maxBindGroups", amount: group + 1, what: `'${variable}' needs ${group + 1} bind groups`, span };
    yield {
      limit: "maxBindingsPerBindGroup",
      amount: binding + 1,
      what: `'${variable}' needs ${binding + 1} bindings in its group`,
      span,
    };
    const limit = space === "uniform" ? "maxUniformBufferBindingSize" : "maxStorageBufferBindingSize";
    if (space !== "handle") yield { limit, amount: size, what: `'${variable}' takes ${size} bytes`, span };
  }
  const slots = globals.flatMap(slotsOf);
  for (const [kind, [limit, noun]] of Object.entries(SLOTS)) {
    const amount = slots.filter((slot) => slot === kind).length;
    const demand = { amount, what: `'${name}' uses ${amount} ${noun}`, span: symbol.span };
    yield { limit, ...demand };
    if (entryPoint?.stage === "compute" || (kind !== "storage" && kind !== "written")) continue;
    const stage = entryPoint?.stage === "vertex" ? "Vertex" : "Fragment";
    yield { limit: `maxStorage${kind === "storage" ? "Buffers" : "Textures"}In${stage}Stage`, ...demand };
  }
}

function* demandsOfWorkgroup(
  { globals }: Tree,
  { name, symbol: { span }, entryPoint }: TreeFunction,
): Generator<Demand> {
  const sizes = (entryPoint?.workgroupSize ?? []).map((size) => (size as Constant).op.value as number);
  for (const [axis, amount] of sizes.entries()) {
    const letter = (["X", "Y", "Z"] as const)[axis];
    yield {
      limit: `maxComputeWorkgroupSize${letter}`,
      amount,
      what: `the workgroup of '${name}' is ${amount} along ${letter.toLowerCase()}`,
      span,
    };
  }
  const count = sizes.reduce((product, size) => product * size, 1);
  yield {
    limit: "maxComputeInvocationsPerWorkgroup",
    amount: count,
    what: `the workgroup of '${name}' has ${count} invocations`,
    span,
  };
  const variables = globals
    .map(({ symbol }) => symbol.type as PointerType)
    .filter(({ space }) => space === "workgroup");
  const bytes = variables.reduce((sum, { element }) => sum + roundUp(16, element.size), 0);
  yield {
    limit: "maxComputeWorkgroupStorageSize",
    amount: bytes,
    what: `'${name}' uses ${bytes} bytes of workgroup memory`,
    span,
  };
}

/** `reserved` locations at the top are taken by clip distances. */
function* demandsOfLocations(ports: readonly Port[], limit: LimitName, reserved = 0): Generator<Demand> {
  for (const { name, io, span } of ports.filter(isLocated)) {
    const amount = (io.location as number) + 1 + reserved;
    yield {
      limit,
      amount,
      what: `'${name}' needs ${amount} locations${reserved ? ", with the clip distances" : ""}`,
      span,
    };
  }
}

function* demandsOfPorts(fn: TreeFunction): Generator<Demand> {
  const [inputs, outputs] = [inputsOf(fn), outputsOf(fn)];
  const limit = "maxInterStageShaderVariables";
  if (fn.entryPoint?.stage === "vertex") {
    const distances = outputs.find(({ io }) => io.builtin === "clip_distances")?.type as ArrayType | undefined;
    yield* demandsOfLocations(inputs, "maxVertexAttributes");
    yield* demandsOfLocations(outputs, limit, Math.ceil((distances?.count ?? 0) / 4));
  } else {
    const amount = inputs.filter(({ io }) => io.builtin !== "position").length;
    yield* demandsOfLocations(inputs, limit);
    yield { limit, amount, what: `'${fn.name}' has ${amount} inputs beside its position`, span: fn.symbol.span };
    yield* demandsOfLocations(outputs, "maxColorAttachments");
  }
}

/** A pipeline can be made with a buffer that is too large. Only binding it fails. */
const isMetLater = (limit: LimitName): boolean =>
  limit === "maxUniformBufferBindingSize" || limit === "maxStorageBufferBindingSize";

/**
 * WGSL allows a workgroup of any size, and any number of bindings, but a device does not. This takes a module with one
 * entry point whose overrides are set. It changes nothing, and reports each limit that creating a pipeline would find.
 *
 * Accepts: `@compute @workgroup_size(16, 16) fn main() {}`
 * Rejects: `@compute @workgroup_size(32, 32) fn main() {}`, where a workgroup can have 256 invocations
 */
export const checkDeviceLimits = definePass({
  name: "check-device-limits",
  summary: "Reports what an entry point needs beyond a device's limits",
  run(tree: Tree, context: Context<{ readonly limits: Limits }>) {
    const fn = entryOf(tree);
    const ofStage = fn.entryPoint?.stage === "compute" ? demandsOfWorkgroup(tree, fn) : demandsOfPorts(fn);
    const said = new Set<string>();
    for (const { limit, amount, what, span } of [...ofStage, ...demandsOfVariables(tree, fn)]) {
      const most = context.options.limits[limit];
      if (amount <= most || said.has(what)) continue;
      said.add(what);
      const severity = isMetLater(limit) ? "warning" : "error";
      context.report({ severity, code: "device-limit", message: `${what}, but ${limit} is ${most}`, span });
    }
    return tree;
  },
});
