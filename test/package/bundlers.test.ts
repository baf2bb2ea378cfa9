/** What the plugin does alike in every bundler, and how it meets the other plugins of each. */
import { existsSync, readFileSync } from "node:fs";
import { check, reflect } from "nanoshade";
import forVite from "nanoshade/vite";
import { createUnplugin } from "unplugin";
import { describe, expect, test } from "vitest";
import { BUNDLERS } from "../support/bundlers.ts";
import { importText } from "../support/import-text.ts";
import { cli, folderWith } from "../support/terminal.ts";

const SHADER = `struct Settings { brightness: f32 }
struct Spare { unheard_of: vec2u }
const LEVELS = array(11111, 22222);
@group(0) @binding(1) var<uniform> settings: Settings;
fn doubled(value: f32) -> f32 { return value * 2.0; }
@fragment fn shade() -> @location(0) vec4f { return vec4f(doubled(settings.brightness)); }
`;
const FRAGMENT =
  "#version 300 es\nprecision highp float; in vec2 uv; uniform float time; out vec4 color;\nvoid main() { color = vec4(uv, time, 1); }";
const VERTEX = "#version 300 es\nin vec2 at; out vec2 uv; void main() { uv = at; gl_Position = vec4(at, 0, 1); }";

const passOn = (name) => `export * from "${name}"; export { default } from "${name}";`;
const editing = (edit) =>
  createUnplugin(() => ({ name: "edit", transformInclude: (id) => /\.(wgsl|frag)$/.test(id), transform: edit }));
const quoting = editing((text) => `export default ${JSON.stringify(text)};`);

describe.each(Object.keys(BUNDLERS))("%s", (name) => {
  async function built(files, setup = {}) {
    const path = folderWith({ "main.js": passOn(`./${Object.keys(files)[0]}`), ...files });
    const bundled = await BUNDLERS[name](path, setup);
    return { ...bundled, path, shader: await importText(bundled.text) };
  }
  const failure = (...args) =>
    built(...args).then(
      () => "it built",
      ({ message }) => message,
    );

  test("gives the text as written, with writers and constants", async () => {
    const { shader, warnings } = await built({ "ombré 1.wgsl": `\uFEFF${SHADER}` });
    expect(shader).toMatchObject({ default: SHADER, LEVELS: [11111, 22222], resources: { settings: { binding: 1 } } });
    expect(new Float32Array(shader.Settings.write({ brightness: 3 }))[0]).toBe(3);
    expect(warnings).toEqual([]);
  });

  test("minifies when the bundler does, keeps the host's names, and ships only what is imported", async () => {
    const bare = await built({ "a.wgsl": SHADER, "main.js": 'export { default } from "./a.wgsl";' }, { minify: true });
    expect(bare.shader.default).not.toContain("doubled");
    expect(reflect(bare.shader.default)).toEqual(reflect(SHADER));
    expect(bare.text.length, bare.text).toBeLessThan(bare.shader.default.length + 150);
    const options = { keepNames: false };
    const { text } = await built(
      { "a.wgsl": SHADER, "main.js": 'export { default, Settings } from "./a.wgsl";' },
      { minify: true, options },
    );
    expect(text).not.toMatch(/unheard_of|11111|minBindingSize|setUint16|settings/);
  });

  test("links includes and imports, and watches their files", async () => {
    const files = {
      "a.wgsl": 'import package::parts::half;\n#include "far.wgsl"\n@fragment fn main() { _ = half(FAR) * SCALE; }',
      "parts.wesl": "fn half(x: f32) -> f32 { return x / 2; }",
      "lib/far.wgsl": "const FAR = 9.0;",
    };
    const path = folderWith(files);
    const options = { includeDirs: [path("lib")], defines: { SCALE: 3 }, declarations: true };
    const { shader, watched, path: own } = await built(files, { options });
    expect([check(shader.default), shader.FAR]).toEqual([[], 9]);
    if (watched) expect(watched).toEqual(expect.arrayContaining([own("parts.wesl"), path("lib/far.wgsl")]));
    expect(readFileSync(own("a.d.wgsl.ts"), "utf8")).toContain("as FAR");
    expect(existsSync(own("parts.d.wesl.ts"))).toBe(false);
  });

  test("imports SPIR-V, GLSL and linked stages", async () => {
    const { shader } = await built({
      "main.js":
        'export * as sky from "./sky.stages"; export * as alone from "./a.frag"; export * as binary from "./a.spv";',
      "sky.stages": '{ "vertex": "./full.vert", "fragment": "./a.frag" }',
      "full.vert": VERTEX,
      "a.frag": FRAGMENT,
      "a.spv": (await cli(["compile", "-", "--to", "spirv"], SHADER)).bytes,
    });
    expect(Object.values(shader.sky.entryPoints).map(({ stage }) => stage)).toEqual(["vertex", "fragment"]);
    expect(shader.alone.program.uniformBuffer.uniforms).toMatchObject([{ name: "time" }]);
    expect(shader.binary.entryPoints.shade.bindGroups[0]).toHaveLength(1);
    expect(Object.values(shader).flatMap((each) => check(each.default))).toEqual([]);
  });

  test.each([
    [{ "a.wgsl": '#include "b.wgsl"', "b.wgsl": "\nconst x: u32 = 1.5;" }, /b\.wgsl:2:\d+.*const x: u32 = 1\.5/s],
    [{ "a.wgsl": Buffer.from(`\uFEFF${SHADER}`, "utf16le") }, /save it as UTF-8/],
  ])("says what is wrong, and where: %#", async (files, expected) => {
    const message = await failure(files);
    expect(message).toMatch(expected);
    expect(message).not.toMatch(/^ +at /m);
  });

  // In esbuild, only one plugin ever sees a file.
  if (name === "esbuild") return;
  test("compiles what an earlier plugin made of the file", async () => {
    const before = [editing((text) => text.replace("2.0", "7.0"))[name]()];
    expect((await built({ "a.wgsl": SHADER }, { before })).shader.default).toContain("value * 7.0");
  });

  test("compiles a virtual module", async () => {
    const virtual = createUnplugin(() => ({
      name: "virtual",
      resolveId: (id) => (id === "made/a.wgsl" ? `\0${id}` : undefined),
      loadInclude: (id) => id === "\0made/a.wgsl",
      load: () => SHADER,
    }));
    const { shader } = await built({ "main.js": passOn("made/a.wgsl") }, { before: [virtual[name]()] });
    expect(shader.default).toBe(SHADER);
  });

  test("refuses WGSL that another plugin has made JavaScript, and leaves GLSL to it", async () => {
    const before = [quoting[name]()];
    expect(await failure({ "a.wgsl": SHADER }, { before })).toContain("already turned this file into JavaScript");
    const left = await built({ "a.frag": FRAGMENT }, { before });
    expect([left.shader.default, left.warnings]).toEqual([FRAGMENT, [expect.stringContaining("'exclude'")]]);
    const excluded = await built({ "a.wgsl": SHADER }, { before, options: { exclude: /a\.wgsl$/ } });
    expect([excluded.shader.default, excluded.warnings]).toEqual([SHADER, []]);
  });

  test("never lets a later plugin ship its JavaScript as the shader", async () => {
    expect(await failure({ "a.wgsl": SHADER }, { after: [quoting[name]()] })).toContain("'exclude'");
  });
});

test("webpack's rule for text is refused", async () => {
  const path = folderWith({ "main.js": passOn("./a.wgsl"), "a.wgsl": SHADER });
  const config = { module: { rules: [{ test: /\.wgsl$/, type: "asset/source" }] } };
  await expect(BUNDLERS.webpack(path, { config })).rejects.toThrow("gives this file the type asset/source");
});

test("esbuild keeps what belongs to a loader or to another plugin's namespace", async () => {
  const path = folderWith({
    "main.js": 'export { default as a } from "./a.frag"; export { default as b } from "b.wgsl";',
    "a.frag": "one",
  });
  const setup = (build) => {
    build.onResolve({ filter: /^b\.wgsl$/ }, ({ path }) => ({ path, namespace: "other" }));
    build.onLoad({ filter: /./, namespace: "other" }, () => ({ contents: "two", loader: "text" }));
  };
  const { text } = await BUNDLERS.esbuild(path, {
    after: [{ name: "other", setup }],
    config: { loader: { ".frag": "text" } },
  });
  expect({ ...(await importText(text)) }).toEqual({ a: "one", b: "two" });
});

test.each([{}, { worker: { plugins: () => [forVite()] } }])(
  "Vite builds a Worker's shader, with %j",
  async (config) => {
    const path = folderWith({
      "main.js": 'export { default } from "./worker.js?worker&inline";',
      "worker.js": 'import code from "./a.wgsl"; postMessage(code);',
      "a.wgsl": SHADER,
    });
    expect((await BUNDLERS.vite(path, { config })).text).toContain("fn shade()");
  },
);
