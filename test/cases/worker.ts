/** The child process that runs cases, so that a driver can crash or hang without ending the run. */
import type { Reply } from "../conformance/sandbox.ts";
import { Dawn, DeviceLostError } from "../support/dawn.ts";
import { openSpirvTools } from "../support/spirv-tools.ts";
import { openVulkan } from "../support/vulkan.ts";
import type { Case } from "./case.ts";
import { routesOf } from "./routes.ts";
import { type Oracles, Trial } from "./trial.ts";

const oracles: Oracles = { tools: openSpirvTools(), vulkan: openVulkan(), dawn: await Dawn.open("lavapipe") };

async function runCase(testCase: Case): Promise<Reply> {
  const routesByMessage = new Map<string, string[]>();
  let tainted = false;
  async function step<Result>(name: string, work: () => Result): Promise<Awaited<Result> | undefined> {
    // The sandbox shows this after a crash or a hang.
    console.log(`starting: ${name}`);
    try {
      return await work();
    } catch (error) {
      tainted ||= error instanceof DeviceLostError;
      const message = error instanceof Error ? error.message : `${error}`;
      routesByMessage.set(message, [...(routesByMessage.get(message) ?? []), name]);
      return undefined;
    }
  }

  const trial = await step("the original", () => new Trial(testCase, oracles));
  if (trial) for (const [name, route] of routesOf(testCase)) await step(name, () => route.check(trial));
  if (routesByMessage.size === 0) return {};
  const lines = Array.from(routesByMessage, ([message, routes]) => `${routes.join(", ")}: ${message}`);
  return { failure: { message: lines.join("\n"), detail: "" }, tainted };
}

process.on("message", async (testCase: Case) => process.send?.(await runCase(testCase)));
process.on("disconnect", () => process.exit());
process.send?.({} satisfies Reply);
