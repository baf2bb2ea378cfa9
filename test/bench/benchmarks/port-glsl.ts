/** GLSL to WGSL in a new process, timed from before the process starts until it has ended. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Corpus } from "../../support/corpus.ts";
import { REPOSITORY_ROOT } from "../../support/oracles.ts";
import { loadBabylon } from "../babylon.mjs";
import type { Benchmark, Contest } from "../benchmark.ts";
import { node, scratchFolder } from "./processes.ts";

type Shader = ReturnType<Corpus["glslVulkan"]>[number];

const urlOf = (path: string): string => JSON.stringify(pathToFileURL(join(REPOSITORY_ROOT, path)));

/** It translates each shader in a file of JSON. */
const script = (preparing: string, translating: string): string[] => [
  "--input-type=module",
  "--eval",
  `import { readFileSync, writeFileSync } from "node:fs";
  ${preparing};
  const path = process.argv[1];
  const shaders = JSON.parse(readFileSync(path, "utf8"));
  writeFileSync(path + ".wgsl", shaders.map(({ source, stage }) => ${translating}).join(""));`,
];

const OURS = script(
  `import { compile } from ${urlOf("dist/glsl.js")}`,
  'compile(source, { stage, to: "wgsl" }).output',
);
const PEER = script(
  `import { loadBabylon } from ${urlOf("test/bench/babylon.mjs")}; const translate = await loadBabylon()`,
  "translate(source, stage)",
);

/** twgsl has no combined samplers and no push constants. */
async function takenByPeer(corpus: Corpus): Promise<Shader[]> {
  const translate = await loadBabylon();
  return corpus.glslVulkan().filter(({ source, stage }) => {
    try {
      return translate(source, stage);
    } catch {
      return false;
    }
  });
}

function contest(shaders: readonly Shader[]): Contest {
  const path = join(scratchFolder(), "shaders.json");
  writeFileSync(path, JSON.stringify(shaders));
  return {
    id: shaders.length === 1 ? shaders[0].id : `${shaders.length} files`,
    bytes: shaders.reduce((sum, { source }) => sum + Buffer.byteLength(source), 0),
    ours: () => node(...OURS, path),
    peer: () => node(...PEER, path),
  };
}

export const GLSL_PROCESSES: readonly Benchmark[] = [
  {
    name: "glsl-batch",
    title: "A new process turns into WGSL all of glsl-vulkan that Babylon.js's glslang and twgsl take, against those",
    contests: async (corpus) => [contest(await takenByPeer(corpus))],
  },
  {
    name: "glsl-cold-start",
    title: "A new process turns one file of glsl-vulkan into WGSL, against Babylon.js's glslang and twgsl",
    contests: async (corpus) => (await takenByPeer(corpus)).filter((_, i) => i % 20 === 0).map((one) => contest([one])),
  },
];
