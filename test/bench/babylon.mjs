/** The glslang and twgsl that Babylon.js ships. It is JavaScript, so that a timed process need not load a compiler first. */
import { readFileSync } from "node:fs";

const ASSETS = new URL("assets/", import.meta.resolve("@babylonjs/core/package.json"));

const FILES = ["glslang", "twgsl"].flatMap((name) =>
  ["js", "wasm"].map((extension) => new URL(`${name}/${name}.${extension}`, ASSETS)),
);

/** Each script expects a page, so it is given what it uses of one. Its `fetch` reads the one file that it asks for. */
function load(script, binary) {
  const page = {
    module: {},
    exports: {},
    window: {},
    document: {},
    process: undefined,
    console: { log() {}, warn() {}, error() {} },
    fetch: async () => ({ ok: true, arrayBuffer: async () => readFileSync(binary) }),
    WebAssembly: Object.create(WebAssembly, { instantiateStreaming: { value: undefined } }),
  };
  new Function(...Object.keys(page), readFileSync(script, "utf8"))(...Object.values(page));
  return page.module.exports();
}

/** Gives a function from GLSL to WGSL, which throws if either step fails. */
export async function loadBabylon() {
  const [glslang, twgsl] = await Promise.all([load(FILES[0], FILES[1]), load(FILES[2], FILES[3])]);
  return (source, stage) => {
    const wgsl = twgsl.convertSpirV2WGSL(glslang.compileGLSL(source, stage));
    if (!wgsl.includes(`@${stage}`)) throw new Error(wgsl);
    return wgsl;
  };
}
