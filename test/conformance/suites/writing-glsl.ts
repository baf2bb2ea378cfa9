import { readFileSync } from "node:fs";
import { reflect } from "nanoshade";
import type { Program } from "../../support/corpus.ts";
import {
  assembledGlslOnLavapipe,
  type Drawing,
  drawsAsOnDawn,
  generatedGlslAgrees,
  glslangAccepts,
  glslOnLavapipe,
  isRefusedForWebgl,
} from "../routes/write-glsl.ts";
import { type Suite, suitesOf } from "../suite.ts";

const drawingsOf = (programs: readonly Program<string>[]): Drawing[] =>
  programs.flatMap(({ id, source }) =>
    reflect(source)
      .entryPoints.filter(({ stage }) => stage !== "compute")
      .map(({ name }) => ({ id: `${id}:${name}`, source, entryPoint: name })),
  );

const corners = (): Drawing[] =>
  drawingsOf([{ id: "corners", source: readFileSync(new URL("webgl-corners.wgsl", import.meta.url), "utf8") }]);

const accepted = { "to-glsl": glslangAccepts };

export const WRITING_GLSL: readonly Suite[] = [
  ...suitesOf("wgsl-traps", (corpus) => corpus.traps(".wgsl"), { "glsl-lavapipe": glslOnLavapipe }),
  ...suitesOf("spirv-traps", (corpus) => corpus.traps(".spvasm"), { "glsl-lavapipe": assembledGlslOnLavapipe }),
  ...suitesOf("wgsl-execution", (corpus) => corpus.wgslExecution(), { "glsl-lavapipe": glslOnLavapipe }),
  ...suitesOf("real-wgsl", (corpus) => corpus.realWgsl(), accepted),
  ...suitesOf("generated", () => Array.from({ length: 500 }, (_, seed) => ({ id: `seed ${seed}`, seed })), {
    "glsl-agrees": generatedGlslAgrees,
  }),
  ...suitesOf("real-wgsl", (corpus) => drawingsOf(corpus.realWgsl()).filter((each) => !isRefusedForWebgl(each)), {
    webgl: drawsAsOnDawn,
  }),
  ...suitesOf("webgl-corners", corners, { webgl: drawsAsOnDawn }),
  ...suitesOf("wgsl-programs", (corpus) => corpus.wgslPrograms(), accepted),
  ...suitesOf(
    "spirv-portable",
    (corpus) => corpus.realSpirv().filter(({ id }) => id.startsWith("portable/")),
    accepted,
  ),
];
