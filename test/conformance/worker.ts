/** The child process that runs cases, so that a driver can crash or hang without ending the run. */
import { DeviceLostError } from "../support/dawn.ts";
import { SetupError } from "../support/oracles.ts";
import type { Reply } from "./sandbox.ts";
import { type Case, Failure } from "./suite.ts";
import { SUITES } from "./suites.ts";
import { createTools } from "./tools.ts";

export interface Request {
  readonly suite: string;
  readonly input: Case;
}

const tools = createTools(JSON.parse(process.argv[2]));

function replyTo(error: unknown): Reply {
  if (error instanceof SetupError) return { setupError: error.message };
  if (error instanceof Failure) return { failure: { message: error.message, detail: error.detail } };
  if (!(error instanceof Error)) return { failure: { message: `${error}`, detail: "" } };
  // A stack is of use only for a fault in the compiler, as opposed to a refusal.
  const isRefusal = error.name === "CompileError" || error.name === "NagaError";
  const { stack = "" } = error.cause instanceof Error ? error.cause : error;
  const frames = isRefusal ? [] : stack.split("\n").filter((line) => line.startsWith("    at "));
  return {
    failure: { message: `${error.name}: ${error.message}`, detail: frames.map((frame) => frame.trim()).join("\n") },
    // After a trap, a wasm module's heap and stack are in no known state.
    tainted: error instanceof DeviceLostError || stack.includes("wasm://"),
  };
}

async function run({ suite, input }: Request): Promise<Reply> {
  try {
    const found = SUITES.find(({ name }) => name === suite);
    if (!found) throw new SetupError(`There is no suite named ${suite}.`);
    await found.route(input, tools);
    return {};
  } catch (error) {
    return replyTo(error);
  }
}

process.on("message", async (request: Request) => process.send?.(await run(request)));
process.on("disconnect", () => process.exit());
process.send?.({} satisfies Reply);
