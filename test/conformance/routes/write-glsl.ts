/** Routes through the GLSL back end and glslang. */

import type { Language } from "@nanoshade/pipeline";
import { decode } from "@nanoshade/spirv-format";
import { CheckFailure, generateWgsl, searchForFault } from "@nanoshade/testing";
import { wgslLanguage } from "@nanoshade/wgsl";
import { compile, type EntryPointInfo, reflect } from "nanoshade";
import type { GlslOutput, GlslOutputOptions } from "nanoshade/glsl";
import { glsl } from "nanoshade/glsl";
import type { Shader, Specialization } from "../../support/compilers.ts";
import type { ExecutionCase, Program } from "../../support/corpus.ts";
import { ONE_ENTRY_POINT, toVulkanGlsl } from "../../support/glsl-output.ts";
import { PIXEL_TOLERANCE } from "../../support/webgl/compare.ts";
import { compareWritten, type Written } from "../../support/webgl/compare-written.ts";
import { partnerOf } from "../../support/webgl/partner.ts";
import { inconclusive } from "../inconclusive.ts";
import { Failure, type Route } from "../suite.ts";
import type { Tools } from "../tools.ts";
import { expectResults } from "./execute.ts";
import type { Seeded } from "./generated.ts";
import { expectValidSpirv } from "./translate.ts";

export async function compileToGlsl(
  shader: Shader,
  tools: Tools,
  options: Specialization & GlslOutputOptions,
): Promise<GlslOutput> {
  const [{ compile }, { glsl }] = [await tools.library(), await tools.glsl()];
  return compile(shader, { to: glsl, ...options });
}

/** A failure that quotes the line which a compiler's log blames. */
export function rejection(log: string, text: string): Failure {
  const [, line, message = log] = /ERROR: \d+:(\d+): (.*)/.exec(log) ?? [];
  return new Failure(`${log.split(":", 1)[0]}: ${message}`, text.split("\n")[Number(line) - 1]?.trim().slice(0, 200));
}

function judged<Result>({ output }: GlslOutput, judge: () => Result): Result {
  try {
    return judge();
  } catch (error) {
    throw rejection((error as Error).message, output);
  }
}

export async function throughVulkanGlsl(
  shader: Shader,
  tools: Tools,
  options: Specialization = {},
): Promise<Uint32Array> {
  const result = await compileToGlsl(shader, tools, { ...options, glslVersion: "450" });
  const words = judged(result, () => tools.glslang().compile(result.output, result.stage));
  expectValidSpirv(words, tools);
  return words;
}

export const glslOnLavapipe: Route<ExecutionCase> = async (input, tools) => {
  const { source, entryPoint, constants } = input;
  const words = await throughVulkanGlsl(source, tools, { entryPoint, constants });
  expectResults(input, tools.vulkan().run({ ...input, entryPoint: "main", words }));
};

export const assembledGlslOnLavapipe: Route<ExecutionCase> = async (input, tools) => {
  const words = await throughVulkanGlsl((await tools.spirv()).assemble(input.source), tools);
  expectResults(input, tools.vulkan().run({ ...input, entryPoint: "main", words }));
};

/** Whether an error names something that WebGL 2 lacks, and a place. */
export const isWebglRefusal = (error: unknown): error is Error =>
  error instanceof Error &&
  /^\d+:\d+: GLSL cannot express .+ for WebGL 2|^GLSL cannot express .+ for WebGL 2.* \(Op\w+/.test(error.message);

/** Each entry point of a shader, with a value for each override that has no default. */
export async function specializationsOf(shader: Shader, tools: Tools): Promise<(Specialization & { stage: string })[]> {
  if (typeof shader !== "string") {
    const listing = tools.spirvTools().disassemble(decode(shader).words);
    return [...listing.matchAll(/OpEntryPoint (\w+) \S+ "([^"]*)"/g)].map(([, stage, entryPoint]) => ({
      stage,
      entryPoint,
    }));
  }
  const { entryPoints, overrides } = (await tools.library()).reflect(shader);
  const constants = Object.fromEntries(overrides.filter(({ required }) => required).map(({ key }) => [key, 1]));
  return entryPoints.map(({ name, stage }) => ({ stage, entryPoint: name, constants }));
}

/** glslang accepts each entry point as Vulkan's GLSL, and as GLSL ES unless that is refused by name. */
export const glslangAccepts: Route<Program<Shader>> = async ({ source }, tools) => {
  for (const { stage, ...options } of await specializationsOf(source, tools)) {
    try {
      await throughVulkanGlsl(source, tools, options);
      const result = await compileToGlsl(source, tools, options);
      judged(result, () => tools.glslang().check(result.output, result.stage));
    } catch (error) {
      if (isWebglRefusal(error)) continue;
      const isRefusal =
        error instanceof Error && error.name === "CompileError" && /GLSL cannot express/.test(error.message);
      throw isRefusal ? inconclusive(`refused by name: ${error.message}`) : error;
    }
  }
};

/** A vertex or a fragment entry point of a shader. */
export interface Drawing extends Program<string> {
  readonly entryPoint: string;
}

async function written(source: string, entryPoint: string, tools: Tools): Promise<Written> {
  const specializations = await specializationsOf(source, tools);
  const { constants = {} } = specializations.find((each) => each.entryPoint === entryPoint) ?? {};
  const glsl = await compileToGlsl(source, tools, { entryPoint, constants });
  const info = (await tools.library()).reflect(source).entryPoints.find(({ name }) => name === entryPoint);
  return { source, constants, glsl, info: info as EntryPointInfo };
}

/** Whether WebGL 2 lacks something that an entry point needs. */
export function isRefusedForWebgl({ source, entryPoint }: Drawing): boolean {
  const constants = Object.fromEntries(
    reflect(source)
      .overrides.filter(({ required }) => required)
      .map(({ key }) => [key, 1]),
  );
  try {
    compile(source, { to: glsl, entryPoint, constants });
    return false;
  } catch (error) {
    return isWebglRefusal(error);
  }
}

/** With a partner stage that is compiled apart, it links in Chromium, and draws there what the WGSL draws on Dawn. */
export const drawsAsOnDawn: Route<Drawing> = async ({ source, entryPoint }, tools) => {
  const own = await written(source, entryPoint, tools);
  const partner = await written(partnerOf(own.info), "partner", tools);
  const stages = own.info.stage === "vertex" ? { vertex: own, fragment: partner } : { vertex: partner, fragment: own };
  if (stages.fragment.info.outputs.some(({ location, type }) => location !== undefined && type.count !== 4)) {
    await (await tools.webgl()).link({ vertex: stages.vertex.glsl.output, fragment: stages.fragment.glsl.output });
    throw inconclusive("it links, but has an output too narrow for the targets that are compared");
  }
  const { colors, unlike, detail } = await compareWritten(stages, {
    webgl: await tools.webgl(),
    dawn: await tools.dawnOnSwiftShader(),
    uniformWriter: (await tools.glsl()).uniformWriter,
  });
  if (unlike > PIXEL_TOLERANCE) throw new Failure("the pictures differ", `in ${unlike} pixels\n${detail}`);
  if (colors === 0) throw inconclusive("both pictures are blank");
};

/** The WGSL in the Tree interpreter, and glslang's SPIR-V for its GLSL in the SPIR-V interpreter. */
export const generatedGlslAgrees: Route<Seeded> = ({ seed }, tools) => {
  const source = generateWgsl(seed);
  const programs = { language: wgslLanguage as Language<unknown>, generate: () => ({ program: source }) };
  const options = { ...ONE_ENTRY_POINT, programs, runs: 1, inputs: 1, fuel: 2_000_000, shrinks: 0 };
  try {
    const { agreed, reasons } = searchForFault(toVulkanGlsl(tools.glslang().compile), options);
    if (agreed === 0) throw inconclusive(Object.keys(reasons).join("; "));
  } catch (error) {
    throw error instanceof CheckFailure ? new Failure(error.message.split("\n", 1)[0], error.message) : error;
  }
};
