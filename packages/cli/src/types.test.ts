import { existsSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, folderWith } from "../../../test/support/terminal.ts";

test("writes declarations beside each shader, keeps them up to date, and removes those of one that is gone", async () => {
  const path = folderWith({
    "a.wgsl": 'struct Sky { tint: array<f32, COUNT> }\n#include "deep/part.wgsl"',
    "deep/part.wgsl": "fn first(sky: Sky) {}",
    "node_modules/b.wgsl": "wrong",
    "webgl/old.frag": "wrong",
  });
  const types = (...more) => cli(["types", path(), "-D", "COUNT=2", "--exclude", "/webgl/", ...more]);
  expect(await types("--check")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("a.d.wgsl.ts is out of date"),
  });
  expect(existsSync(path("a.d.wgsl.ts"))).toBe(false);
  expect(await types()).toMatchObject({ code: 0, stderr: "" });
  expect(readFileSync(path("a.d.wgsl.ts"), "utf8")).toContain('"tint": number[]');
  const { mtimeMs } = statSync(path("a.d.wgsl.ts"));
  expect([(await types()).code, (await types("--check")).code, statSync(path("a.d.wgsl.ts")).mtimeMs]).toEqual([
    0,
    0,
    mtimeMs,
  ]);

  rmSync(path("a.wgsl"));
  expect(await types()).toMatchObject({ code: 1, stderr: expect.stringMatching(/part\.wgsl:1:15/) });
  expect(existsSync(path("a.d.wgsl.ts"))).toBe(false);
});

test("never replaces or removes a file that it did not write, nor writes through a link", async () => {
  const path = folderWith({
    "a.wgsl": "",
    "a.d.wgsl.ts": "mine",
    "gone.d.wgsl.ts": "mine",
    "b.wgsl": "",
    "c.wgsl": "",
  });
  symlinkSync(path("elsewhere"), path("b.d.wgsl.ts"));
  const { code, stderr } = await cli(["types", path()]);
  expect([code, stderr.match(/did not write/g).length]).toEqual([1, 2]);
  expect(["a", "gone"].map((name) => readFileSync(path(`${name}.d.wgsl.ts`), "utf8"))).toEqual(["mine", "mine"]);
  expect([existsSync(path("elsewhere")), existsSync(path("c.d.wgsl.ts"))]).toEqual([false, true]);
});

test.each([
  ["{", "must be JSON"],
  ["{}", "must name its files"],
  ['{ "vertx": "a.vert" }', "did you mean 'vertex'?"],
  ['{ "vertex": "a.vert", "options": { "minfy": true } }', "did you mean 'minify'?"],
  ['{ "vertex": "a.vert", "fragment": "b.spv" }', "must all be GLSL files, or all be .spv files"],
  ['{ "vertex": "a.vert" }', "there is no such file"],
  ['{ "vertex": "a.spv" }', "there is no such file"],
])("a .stages file that holds %s is refused", async (text, message) => {
  const path = folderWith({});
  writeFileSync(path("a.stages"), text);
  expect(await cli(["types", path("a.stages")])).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});
