/** What a device must offer before it can take the output of `compile`. */
import { type VulkanRequirements, vulkanRequirements } from "@nanoshade/spirv";
import { type WebGpuRequirements, webGpuRequirements } from "@nanoshade/wgsl";

export type { VulkanRequirements, WebGpuRequirements };

/** Adds `requires`, which is worked out when it is first read. It is enumerable, so a copy or JSON has it too. */
function withLazyRequires<Result extends object, Requires extends object>(
  result: Result,
  workOut: () => Requires,
): Result & { readonly requires: Requires } {
  let requires: Requires | undefined;
  const get = (): Requires => (requires ??= workOut());
  return Object.defineProperty(result, "requires", { get, enumerable: true, configurable: true }) as Result & {
    readonly requires: Requires;
  };
}

export function withWebGpuRequirements<Result extends { readonly output: string }>(
  result: Result,
): Result & { readonly requires: WebGpuRequirements } {
  const { output } = result;
  return withLazyRequires(result, () => webGpuRequirements(output));
}

export function withVulkanRequirements<Result extends { readonly output: Uint32Array }>(
  result: Result,
): Result & { readonly requires: VulkanRequirements } {
  // The caller may change the words, or transfer them to a worker, before asking.
  const words = result.output.slice();
  return withLazyRequires(result, () => vulkanRequirements(words));
}
