import { reflect } from "nanoshade";
import type { Corpus } from "../../support/corpus.ts";
import {
  assembledGlslOnLavapipe,
  type Drawing,
  drawsAsOnDawn,
  glslangAccepts,
  glslOnLavapipe,
  isRefusedForWebgl,
} from "../routes/write-glsl.ts";
import { type Suite, suitesOf } from "../suite.ts";

const drawingsOf = (corpus: Corpus): Drawing[] =>
  corpus.realWgsl().flatMap(({ id, source }) =>
    reflect(source)
      .entryPoints.filter(({ stage }) => stage !== "compute")
      .map(({ name }) => ({ id: `${id}:${name}`, source, entryPoint: name })),
  );

const accepted = { "to-glsl": glslangAccepts };

export const WRITING_GLSL: readonly Suite[] = [
  ...suitesOf("wgsl-traps", (corpus) => corpus.traps(".wgsl"), { "glsl-lavapipe": glslOnLavapipe }),
  ...suitesOf("spirv-traps", (corpus) => corpus.traps(".spvasm"), { "glsl-lavapipe": assembledGlslOnLavapipe }),
  ...suitesOf("wgsl-execution", (corpus) => corpus.wgslExecution(), { "glsl-lavapipe": glslOnLavapipe }),
  ...suitesOf("real-wgsl", (corpus) => corpus.realWgsl(), accepted),
  ...suitesOf("real-wgsl", (corpus) => drawingsOf(corpus).filter((each) => !isRefusedForWebgl(each)), {
    webgl: drawsAsOnDawn,
  }),
  ...suitesOf("wgsl-programs", (corpus) => corpus.wgslPrograms(), accepted),
  ...suitesOf(
    "spirv-portable",
    (corpus) => corpus.realSpirv().filter(({ id }) => id.startsWith("portable/")),
    accepted,
  ),
];
