/** The shaders of test/cases that are in GLSL, read by our own front end. glslang's SPIR-V on lavapipe is the reference. */
import type { Stage } from "@nanoshade/ir";
import { readCases, type Case as WrittenCase } from "../../cases/case.ts";
import { sourcesOf } from "../../cases/original.ts";
import { Trial } from "../../cases/trial.ts";
import { portedResources, portedStage } from "../../support/ported-job.ts";
import { inconclusive } from "../inconclusive.ts";
import type { Case, Route } from "../suite.ts";
import type { Tools } from "../tools.ts";

let written: readonly WrittenCase[] | undefined;

function writtenCases(): readonly WrittenCase[] {
  written ??= readCases().filter(({ template }) => template.endsWith(".glsl"));
  return written;
}

export const glslCases = (): Case[] => writtenCases().map(({ name }) => ({ id: name }));

/** A refusal by name is no failure, and no pass. */
function refusable<Result>(translate: () => Result): Result {
  try {
    return translate();
  } catch (error) {
    const { diagnostics = [], message } = error as Error & { diagnostics?: { severity: string; code: string }[] };
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    const isRefusal =
      errors.length > 0 && errors.every(({ code }) => ["inexpressible", "limit", "unsupported"].includes(code));
    throw isRefusal ? inconclusive(`refused by name: ${message.replace(/^\S+ /, "")}`) : error;
  }
}

async function check(testCase: WrittenCase, to: "spirv" | "wgsl", tools: Tools): Promise<void> {
  const [{ compile }, { glsl }] = [await tools.library(), await tools.glsl()];
  const { specialization, relaxedMayDiffer } = testCase;
  const stages = sourcesOf(testCase).map(([template, source]) => {
    const given = Object.entries(specialization).filter(([id]) => new RegExp(`_id *= *${id}\\b`).test(source));
    const constants = given.length > 0 ? Object.fromEntries(given) : undefined;
    return {
      source,
      options: { from: glsl, stage: template.split(".")[0] as Stage, relax: !relaxedMayDiffer, constants },
    };
  });
  const begin = async (): Promise<Trial> =>
    new Trial(testCase, { tools: tools.spirvTools(), vulkan: tools.vulkan(), dawn: await tools.dawnOnLavapipe() });
  if (to === "spirv") {
    const results = stages.map(({ source, options }) => refusable(() => compile(source, { ...options, to })));
    const trial = await begin();
    trial.requireAgreement(
      trial.onVulkan(
        results.map(({ output }) => trial.stageOf(output, {})),
        trial.resources,
      ),
    );
  } else {
    const results = stages.map(({ source, options }) =>
      refusable(() => compile(source, { ...options, to, flipY: true })),
    );
    const trial = await begin();
    const ported = results.map((result, i) => portedStage({ ...trial.stages[i], specialization: {} }, result));
    trial.requireAgreement(await trial.onDawn(ported, portedResources(trial.resources, results)));
  }
}

const route =
  (to: "spirv" | "wgsl"): Route<Case> =>
  ({ id }, tools) =>
    check(writtenCases().find(({ name }) => name === id) as WrittenCase, to, tools);

export const GLSL_CASE_ROUTES = { lavapipe: route("spirv"), dawn: route("wgsl") };
