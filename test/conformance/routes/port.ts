import type * as Nanoshade from "nanoshade";
import { wgslToTree } from "nanoshade";
import type { Shader } from "../../support/compilers.ts";
import type { ExecutionCase, Program } from "../../support/corpus.ts";
import { compareWithTranslation } from "../../support/porting.ts";
import { inconclusive } from "../inconclusive.ts";
import { Failure, type Route } from "../suite.ts";
import type { Tools } from "../tools.ts";
import { expectResults } from "./execute.ts";
import { jobOf } from "./interpret.ts";
import { compileToValidSpirv, compileToValidWgsl } from "./translate.ts";

type Binary = Program<Uint8Array | Uint32Array>;

/** One entry point, on the inputs that a seed gives. */
export interface Run extends Binary {
  readonly entryPoint: number;
  readonly seed: number;
}

/** Valid for Dawn, and for our own front end. */
async function portToValidWgsl(binary: Shader, tools: Tools, options?: Nanoshade.PortingOptions): Promise<string> {
  const output = await compileToValidWgsl(binary, tools, options);
  const error = (await tools.compiler()).check(output).find(({ severity }) => severity === "error");
  if (error) throw new Failure(`check rejects the translation: ${error.message}`);
  return output;
}

/** A refusal must name a feature, an instruction and a function. */
const isRefusal = (error: unknown): error is Error =>
  error instanceof Error &&
  error.name === "CompileError" &&
  /^WGSL cannot express .+ \(Op\w+ at word \d+, in function .+\)$/m.test(error.message);

/** A refusal is no pass. Only a suite that allows for inconclusive cases can have one without failing. */
const countingRefusals =
  <Input extends Binary>(route: Route<Input>): Route<Input> =>
  async (input, tools) => {
    try {
      await route(input, tools);
    } catch (error) {
      throw isRefusal(error) ? inconclusive(`refused by name: ${error.message}`) : error;
    }
  };

export const portsToWgsl = countingRefusals<Binary>(async ({ source }, tools) => {
  await portToValidWgsl(source, tools);
});

export const portsOrRefuses: Route<Binary> = async ({ source }, tools) => {
  try {
    await portToValidWgsl(source, tools);
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
};

export const portsToSpirv: Route<Binary> = async ({ source }, tools) => {
  await compileToValidSpirv(source, tools);
};

/** The original in the SPIR-V interpreter, and the text of the translation, parsed again, in the Tree interpreter. */
export const agreesWithOriginal = countingRefusals<Run>(async ({ source, entryPoint, seed }, tools) => {
  const result = (await tools.compiler()).compile(source, { to: "wgsl" }) as Nanoshade.WgslResult;
  const nameOf = (name: string): string =>
    result.renamed.find(({ kind, from }) => kind === "entry-point" && from === name)?.to ?? name;
  const translation = { ...result, tree: wgslToTree.run(result.output).output, nameOf };
  const comparison = compareWithTranslation(source, translation, entryPoint, seed);
  if (comparison.verdict === "inconclusive") throw inconclusive(comparison.reason);
  if (comparison.verdict === "differed") throw new Failure(comparison.reason);
});

async function runOnDawn(binary: Uint32Array, input: ExecutionCase, tools: Tools): Promise<void> {
  const source = await portToValidWgsl(binary, tools);
  expectResults(input, await (await tools.dawnOnLavapipe()).run({ ...input, source, constants: {} }));
}

async function runOnLavapipe(binary: Uint32Array, input: ExecutionCase, tools: Tools): Promise<void> {
  expectResults(input, tools.vulkan().run({ ...input, words: await compileToValidSpirv(binary, tools) }));
}

async function runInTree(binary: Uint32Array, input: ExecutionCase, tools: Tools): Promise<void> {
  const library = (await tools.compiler()) as unknown as typeof Nanoshade;
  const job = jobOf(input, {});
  library.run(library.compile(binary, { to: "wgsl" }).output, job);
  expectResults(
    input,
    job.bindings.map(({ data }) => data),
  );
}

type Runner = typeof runOnDawn;

const fromAssembly =
  (run: Runner): Route<ExecutionCase> =>
  async (input, tools) =>
    run((await tools.spirv()).assemble(input.source), input, tools);

/** The first compilation is given the override values. */
const throughSpirv =
  (run: Runner): Route<ExecutionCase> =>
  async (input, tools) => {
    const { source, entryPoint, constants } = input;
    return run(await compileToValidSpirv(source, tools, { entryPoint, constants }), input, tools);
  };

export const ASSEMBLY_EXECUTIONS = {
  dawn: fromAssembly(runOnDawn),
  lavapipe: fromAssembly(runOnLavapipe),
  "run-tree": fromAssembly(runInTree),
};

export const ROUND_TRIP_EXECUTIONS = {
  "round-trip-dawn": throughSpirv(runOnDawn),
  "round-trip-lavapipe": throughSpirv(runOnLavapipe),
  "round-trip-tree": throughSpirv(runInTree),
};

export const roundTrips: Route<Program<string>> = async ({ source }, tools) => {
  const { output } = (await tools.compiler()).compile(source, { to: "spirv", ...tools.spirvOptions });
  // This is the one format of WGSL's that SPIR-V has no name for, so the way back must be told it.
  await portToValidWgsl(output, tools, { storageFormat: "bgra8unorm" });
};
