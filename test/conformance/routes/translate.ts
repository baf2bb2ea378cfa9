import type { PortingOptions } from "nanoshade";
import type { Shader, Specialization } from "../../support/compilers.ts";
import type { Program } from "../../support/corpus.ts";
import { Failure, type Route } from "../suite.ts";
import type { Tools } from "../tools.ts";

export function expectValidSpirv(words: Uint32Array, tools: Tools): void {
  const complaint = tools.spirvTools().validate(words);
  if (complaint !== undefined) throw new Failure(`spirv-val: ${complaint}`);
}

export async function compileToValidSpirv(
  shader: Shader,
  tools: Tools,
  specialization?: Specialization,
): Promise<Uint32Array> {
  const { output } = (await tools.compiler()).compile(shader, {
    to: "spirv",
    ...tools.spirvOptions,
    ...specialization,
  });
  expectValidSpirv(output, tools);
  return output;
}

export async function compileToValidWgsl(shader: Shader, tools: Tools, options?: PortingOptions): Promise<string> {
  const { output } = (await tools.compiler()).compile(shader, { to: "wgsl", ...options });
  const messages = await (await tools.dawnValidator()).validate(output);
  const error = messages.find(({ severity }) => severity === "error");
  if (!error) return output;
  const excerpt = output.split("\n")[error.line - 1]?.trim().slice(0, 200);
  throw new Failure(`Dawn: ${error.message}`, excerpt && `output line ${error.line}: ${excerpt}`);
}

export const toSpirv: Route<Program<Shader>> = async ({ source }, tools) => {
  await compileToValidSpirv(source, tools);
};

export const toWgsl: Route<Program<Shader>> = async ({ source }, tools) => {
  await compileToValidWgsl(source, tools);
};
