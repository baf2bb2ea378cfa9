import type { GlslProgramCase } from "../../support/corpus.ts";
import { comparePictures, PIXEL_TOLERANCE } from "../../support/webgl/compare.ts";
import { type Ported, pipelineFor } from "../../support/webgl/host.ts";
import { inconclusive } from "../inconclusive.ts";
import { Failure, type Route, type Suite, suitesOf } from "../suite.ts";
import type { Tools } from "../tools.ts";

async function port({ vertex, fragment }: GlslProgramCase, tools: Tools): Promise<Ported> {
  const [{ compile }, { glsl }] = [await tools.library(), await tools.glsl()];
  return compile({ vertex, fragment }, { from: glsl, to: "wgsl" });
}

const makesPipeline: Route<GlslProgramCase> = async (program, tools) => {
  const [ported, dawn] = [await port(program, tools), await tools.dawnValidator()];
  await dawn.checked(() => pipelineFor(dawn.device, ported));
};

const drawsAlike: Route<GlslProgramCase> = async (program, tools) => {
  const { colors, unlike, detail } = await comparePictures(program, await port(program, tools), {
    webgl: await tools.webgl(),
    dawn: await tools.dawnOnSwiftShader(),
    uniformWriter: (await tools.glsl()).uniformWriter,
  });
  if (unlike > PIXEL_TOLERANCE) throw new Failure("the pictures differ", `in ${unlike} pixels\n${detail}`);
  if (colors === 0) throw inconclusive("both pictures are blank");
};

/** What seemed unportable may port after all, as varyings do once they are packed. It must then draw alike. */
const isRefusedOrAlike: Route<GlslProgramCase> = async (program, tools) => {
  try {
    const { diagnostics } = await port(program, tools);
    if (diagnostics.some(({ code }) => code === "transform-feedback")) return;
  } catch (error) {
    if (
      error instanceof Error &&
      error.name === "CompileError" &&
      /PointSize|PointCoord|DrawID|multi_draw/.test(error.message)
    )
      return;
    throw error;
  }
  await drawsAlike(program, tools);
};

export const GLSL_PROGRAMS: readonly Suite[] = [
  ...suitesOf("glsl-programs", (corpus) => corpus.glslPrograms().filter(({ portable }) => portable !== false), {
    pipeline: makesPipeline,
    picture: drawsAlike,
  }),
  ...suitesOf("glsl-unportable", (corpus) => corpus.glslPrograms().filter(({ portable }) => portable === false), {
    "picture-or-refusal": isRefusedOrAlike,
  }),
];
