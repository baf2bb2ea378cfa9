import { readdirSync, readFileSync } from "node:fs";
import { check } from "nanoshade";
import { expect, test } from "vitest";
import { cli, folderWith } from "../../../test/support/terminal.ts";

const VERTEX = "attribute vec4 p; varying float a, b; void main() { gl_Position = p; a = 1.0; b = 2.0; }";
const FRAGMENT = "precision highp float; varying float b; void main() { gl_FragColor = vec4(b); }";

const COMPUTE = `#version 450
#include "lib/twice.glsl"
layout(local_size_x = 2) in;
layout(binding = 0) buffer Data { float values[2]; } data;
void main() { data.values[gl_LocalInvocationIndex + SHIFT] = twice(data.values[gl_LocalInvocationIndex]); }`;

const project = (factor = "#define FACTOR 2.0") =>
  folderWith({
    "a.comp": COMPUTE,
    "lib/twice.glsl": "#include <factor.h>\nfloat twice(float x) { return x * FACTOR; }",
    "headers/factor.h": factor,
    "job.json": '{ "bindings": { "data": { "values": [1, 2] } } }',
  });

test("the stage comes from the name or from --stage", async () => {
  const path = folderWith({ "a.vert": VERTEX, "a.frag.glsl": FRAGMENT, "a.glsl": FRAGMENT });
  expect((await cli(["compile", path("a.vert")])).stdout).toContain("@vertex");
  expect((await cli(["compile", path("a.frag.glsl")])).stdout).toContain("@fragment");
  expect(await cli(["check", path("a.glsl")])).toMatchObject({ code: 1, stderr: expect.stringContaining("'stage'") });
  expect((await cli(["compile", "-", "--from", "glsl", "--stage", "fragment"], FRAGMENT)).stdout).toContain(
    "@fragment",
  );
  expect((await cli(["pipeline", path("a.vert"), "-p", "parse-glsl"])).stdout).toContain("version: 100");
});

test("stages are linked, and in a batch those of one name", async () => {
  const files = { "a.vert": VERTEX, "b.frag": FRAGMENT, "a.frag": FRAGMENT };
  const path = folderWith(files);
  const { stdout } = await cli(["compile", path("a.vert"), path("a.frag")]);
  expect([check(stdout), stdout.match(/@vertex|@fragment/g)]).toEqual([[], ["@vertex", "@fragment"]]);
  expect(JSON.parse((await cli(["reflect", path("a.vert"), path("a.frag")])).stdout).entryPoints).toHaveLength(2);
  await cli(["compile", ...Object.keys(files).map((name) => path(name)), "-d", path("out")]);
  expect(readdirSync(path("out"))).toEqual(["a.frag.wgsl", "a.vert.wgsl", "b.frag.wgsl"]);
  const locationOfB = (name) => /@location\((\d)\) b\b/.exec(readFileSync(path(`out/${name}.wgsl`), "utf8"))[1];
  expect(locationOfB("a.frag")).toBe(locationOfB("a.vert"));
});

test("run reads includes beside the file and in -I, and locates what it reports", async () => {
  const path = project();
  const args = ["run", path("a.comp"), "-I", path("headers"), "-i", path("job.json")];
  expect(JSON.parse((await cli([...args, "-D", "SHIFT=0"])).stdout).bindings.data.values).toEqual([2, 4]);
  expect((await cli([...args, "-DSHIFT", "--check"])).stderr).toContain(`${path("a.comp")}:5:`);
});

test("an error in an included file shows its line, and what led there", async () => {
  const path = project("#define FACTOR 2.0.0");
  const { code, stderr } = await cli(["check", path("a.comp"), "-I", path("headers")]);
  expect(code).toBe(1);
  expect(stderr.replaceAll(`${path()}/`, "")).toMatchInlineSnapshot(`
    "lib/twice.glsl:2:35: error: expected ';', but found '.0'
     2 | float twice(float x) { return x * FACTOR; }
       |                                   ^^^^^^
    headers/factor.h:1:9: note: the macro 'FACTOR' is defined here
     1 | #define FACTOR 2.0.0
       |         ^^^^^^
    a.comp:2:10: note: 'lib/twice.glsl' is included here
     2 | #include "lib/twice.glsl"
       |          ^^^^^^^^^^^^^^^^
    "
  `);
  expect((await cli(["check", path("a.comp")])).stderr).toContain("cannot include 'factor.h': there is no such file");
});

test("an included file is never replaced, and a flag that nothing heeds is refused", async () => {
  const path = project();
  const args = ["compile", path("a.comp"), "-I", path("headers"), "-DSHIFT", "--to", "wgsl"];
  expect((await cli([...args, "-o", path("lib/twice.glsl")])).stderr).toContain("it is also an input");
  expect(await cli(["check", "-", "--stage", "vertex"], "")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("'stage'"),
  });
});

test("GLSL is written for WebGL 2, or for Vulkan on request", async () => {
  const source = "@fragment fn main() -> @location(0) vec4f { return vec4(1); }";
  const written = async (...flags) => (await cli(["compile", "-", "--to", "glsl", ...flags], source)).stdout;
  expect(await written()).toMatch(/^#version 300 es/);
  expect(await written("--glsl-version", "450")).toMatch(/^#version 450/);
});

test("pipeline --check runs GLSL with the flags that it needs to be read", async () => {
  const path = project();
  const { stdout, stderr } = await cli(["pipeline", path("a.comp"), "-I", path("headers"), "-DSHIFT=0", "--check"]);
  expect(stdout + stderr).toMatch(/[1-9]\d* runs agreed/);
});
