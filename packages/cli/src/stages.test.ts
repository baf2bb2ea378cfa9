import { readdirSync, readFileSync } from "node:fs";
import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { block, input, output, pairOf } from "../../../test/support/linking.ts";
import { cli, folderWith } from "../../../test/support/terminal.ts";

const WIDER = pairOf([output("n", "v4float", "Location 0")], [input("n", "v3float", "Location 0", "Flat")]);
const UNRELATED = pairOf([], [input("n", "v3float", "Location 0")]);

function filesOf({ vertex, fragment }) {
  const path = folderWith({ "a.frag.spv": Buffer.from(fragment.buffer), "a.vert.spv": Buffer.from(vertex.buffer) });
  return { path, both: [path("a.frag.spv"), path("a.vert.spv")], text: (name) => readFileSync(path(name), "utf8") };
}

test("two stages become one module", async () => {
  const { both } = filesOf(WIDER);
  const { code, stdout, stderr } = await cli(["compile", ...both]);
  expect([code, stdout]).toEqual([0, compile(WIDER, { to: "wgsl" }).output]);
  expect(stderr).toContain("is now named 'fragmentMain'");
  expect(JSON.parse((await cli(["reflect", ...both])).stdout).entryPoints).toHaveLength(2);
});

test("with --out-dir, each is linked and keeps its own file, unless --no-link is given", async () => {
  const { path, both, text } = filesOf(WIDER);
  await cli(["compile", ...both, "-d", path("out"), "--metadata", path("m.json")]);
  expect(text("out/a.vert.wgsl")).toMatch(/@interpolate\(flat\) n: vec3f.*@vertex\nfn main/s);
  expect(text("out/a.frag.wgsl")).toBe(compile(WIDER.fragment, { to: "wgsl" }).output);
  expect(Object.keys(JSON.parse(text("m.json")))).toEqual(both);
  await cli(["compile", ...both, "-d", path("out"), "--no-link"]);
  expect(text("out/a.vert.wgsl")).toBe(compile(WIDER.vertex, { to: "wgsl" }).output);
});

test("stages that do not fit are an error, but are still a batch", async () => {
  const { path, both } = filesOf(UNRELATED);
  const stderr = expect.stringContaining("where the vertex stage has no output");
  expect(await cli(["compile", ...both, "-o", path("a.wgsl")])).toMatchObject({ code: 1, stderr });
  expect(await cli(["check", "--link", ...both])).toMatchObject({ code: 1, stderr });
  expect(await cli(["check", ...both])).toMatchObject({ code: 0, stderr: "" });
  expect(await cli(["compile", ...both, "-d", path("out")])).toMatchObject({ code: 0, stderr });
  expect(readdirSync(path("out"))).toEqual(["a.frag.wgsl", "a.vert.wgsl"]);
});

test("two files of one stage need --out-dir, and a damaged one is named", async () => {
  const twins = filesOf({ vertex: WIDER.vertex, fragment: WIDER.vertex });
  expect(await cli(["compile", ...twins.both])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--out-dir"),
  });
  const damaged = filesOf({ ...WIDER, vertex: WIDER.vertex.slice(0, 3) });
  expect(await cli(["compile", ...damaged.both])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/a.vert.spv.*truncated/),
  });
});

test.each([
  [[], 1],
  [["--relax"], 0],
  [["--relax", "all"], 0],
  [["--relax", "precise,aliasing"], 0],
  [["--relax=aliasing", "--relax", "precise"], 0],
  [["--relax", "precise"], 1],
  [["--relax", "alias"], 2],
])("with %j, a pair that loses a guarantee exits with %i", async (flags, code) => {
  const { both } = filesOf(pairOf([block("a", "StorageBuffer")], [block("a", "StorageBuffer", "write")]));
  expect((await cli(["compile", ...flags, ...both])).code).toBe(code);
});
