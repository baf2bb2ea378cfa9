import type * as Library from "nanoshade";
import type { Corpus, GlslConformanceCase } from "../../support/corpus.ts";
import { BufferUsage, MapMode, TextureUsage } from "../../support/dawn-resources.ts";
import { compareWithGlslang, type StageSource } from "../../support/glsl-agreement.ts";
import { generateGlsl } from "../../support/glsl-generator.ts";
import { inconclusive } from "../inconclusive.ts";
import { expectValidSpirv } from "../routes/translate.ts";
import { type Case, Failure, type Route, type Suite, suitesOf } from "../suite.ts";
import type { Tools } from "../tools.ts";

const GENERATED_PROGRAMS = 100;

async function port({ vertex, fragment }: GlslConformanceCase, tools: Tools) {
  const [{ compile }, { glsl }] = [await tools.library(), await tools.glsl()];
  return compile({ vertex, fragment }, { from: glsl, to: "wgsl", attributeLocations: { position: 0 } });
}

async function expectValidWgsl(output: string, tools: Tools): Promise<void> {
  const error = (await (await tools.dawnValidator()).validate(output)).find(({ severity }) => severity === "error");
  if (error) throw new Failure(`Dawn: ${error.message}`, output.split("\n")[error.line - 1]);
}

const hasVerdict: Route<GlslConformanceCase> = async (input, tools) => {
  if (input.expect !== "reject") return expectValidWgsl((await port(input, tools)).output, tools);
  const [{ check }, { glsl }] = [await tools.library(), await tools.glsl()];
  const { vertex, fragment, fails } = input;
  // A stage that must fail to compile does so without the other.
  const stages = fails === "link" ? { vertex, fragment } : fails === "vertex" ? { vertex } : { fragment };
  const error = check(stages, { from: glsl }).find(({ severity }) => severity === "error");
  if (!error) throw new Failure("it is accepted");
  if (error.code === "inexpressible") throw new Failure("it is refused, and not rejected", error.message);
};

function expectWhite(color: readonly number[]): void {
  if (color.length !== 4 || color.some((channel) => channel !== 255))
    throw new Failure("the pixel is not white", `${color}`);
}

const isWhiteInInterpreter: Route<GlslConformanceCase> = async (input, tools) => {
  const [{ run, reflect }, { output }] = [await tools.library(), await port(input, tools)];
  const { entryPoints } = reflect(output);
  const runStage = (stage: string, inputs: Library.InvocationResult["outputs"]) =>
    run(output, {
      entryPoint: entryPoints.find((each) => each.stage === stage)?.name,
      invocations: [inputs as Readonly<Record<string, readonly number[]>>],
    }).invocations[0].outputs;
  const color = runStage("fragment", runStage("vertex", { 0: [0, 0, 0, 1] }))[0] ?? [];
  expectWhite(color.map((channel) => Math.round(255 * Math.min(channel ?? 0, 1))));
};

const COVER = new Float32Array([-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1]);

const isWhiteOnDawn: Route<GlslConformanceCase> = async (input, tools) => {
  const [{ output }, { device }] = [await port(input, tools), await tools.dawnOnLavapipe()];
  const [module, format] = [device.createShaderModule({ code: output }), "rgba8unorm" as const];
  const pipeline = await device.createRenderPipelineAsync({
    layout: "auto",
    vertex: {
      module,
      buffers: [{ arrayStride: 16, attributes: [{ shaderLocation: 0, offset: 0, format: "float32x4" }] }],
    },
    fragment: { module, targets: [{ format }] },
  });
  const target = device.createTexture({
    size: [1, 1],
    format,
    usage: TextureUsage.RENDER_ATTACHMENT | TextureUsage.COPY_SRC,
  });
  const vertices = device.createBuffer({ size: COVER.byteLength, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
  const pixel = device.createBuffer({ size: 4, usage: BufferUsage.COPY_DST | BufferUsage.MAP_READ });
  device.queue.writeBuffer(vertices, 0, COVER);
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(pipeline);
  pass.setVertexBuffer(0, vertices);
  pass.draw(3);
  pass.end();
  encoder.copyTextureToBuffer({ texture: target }, { buffer: pixel }, [1, 1]);
  device.queue.submit([encoder.finish()]);
  await pixel.mapAsync(MapMode.READ);
  const color = [...new Uint8Array(pixel.getMappedRange())];
  for (const each of [target, vertices, pixel]) each.destroy();
  expectWhite(color);
};

const ONE_STAGE: Readonly<Record<string, Route<Case & StageSource>>> = {
  async wgsl({ source, stage }, tools) {
    const [{ compile }, { glsl }] = [await tools.library(), await tools.glsl()];
    await expectValidWgsl(compile(source, { from: glsl, to: "wgsl", stage }).output, tools);
  },
  async spirv({ source, stage }, tools) {
    const [{ compile }, { glsl }] = [await tools.library(), await tools.glsl()];
    // A specialization constant that sizes an array cannot stay open.
    expectValidSpirv(
      compile(source, { from: glsl, to: "spirv", stage, relax: ["specialization"], ...tools.spirvOptions }).output,
      tools,
    );
  },
  async agree(input, tools) {
    const comparison = compareWithGlslang(await tools.library(), (await tools.glsl()).glsl, input, [0, 1]);
    if (comparison.verdict === "inconclusive") throw inconclusive(comparison.reason);
    if (comparison.verdict === "differed") throw new Failure(comparison.reason);
  },
};

const whiteCases = (corpus: Corpus): GlslConformanceCase[] =>
  corpus.glslConformance().filter(({ expect }) => expect === "white");

const generated = (): (Case & StageSource)[] =>
  Array.from({ length: GENERATED_PROGRAMS }, (_, seed) => ({
    id: `seed ${seed}`,
    stage: "compute",
    source: generateGlsl(seed, { version: 450 }),
  }));

export const READING_GLSL: readonly Suite[] = [
  ...suitesOf("glsl-conformance", (corpus) => corpus.glslConformance(), { verdict: hasVerdict }),
  ...suitesOf("glsl-conformance", whiteCases, {
    "white-interpreter": isWhiteInInterpreter,
    "white-dawn": isWhiteOnDawn,
  }),
  ...suitesOf("glsl-vulkan", (corpus) => corpus.glslVulkan(), ONE_STAGE),
  ...suitesOf("glsl-generated", generated, ONE_STAGE),
];
