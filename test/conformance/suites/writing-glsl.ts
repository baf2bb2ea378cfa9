import { assembledGlslOnLavapipe, glslangAccepts, glslOnLavapipe } from "../routes/write-glsl.ts";
import { type Suite, suitesOf } from "../suite.ts";

const accepted = { "to-glsl": glslangAccepts };

export const WRITING_GLSL: readonly Suite[] = [
  ...suitesOf("wgsl-traps", (corpus) => corpus.traps(".wgsl"), { "glsl-lavapipe": glslOnLavapipe }),
  ...suitesOf("spirv-traps", (corpus) => corpus.traps(".spvasm"), { "glsl-lavapipe": assembledGlslOnLavapipe }),
  ...suitesOf("wgsl-execution", (corpus) => corpus.wgslExecution(), { "glsl-lavapipe": glslOnLavapipe }),
  ...suitesOf("real-wgsl", (corpus) => corpus.realWgsl(), accepted),
  ...suitesOf("wgsl-programs", (corpus) => corpus.wgslPrograms(), accepted),
  ...suitesOf(
    "spirv-portable",
    (corpus) => corpus.realSpirv().filter(({ id }) => id.startsWith("portable/")),
    accepted,
  ),
];
