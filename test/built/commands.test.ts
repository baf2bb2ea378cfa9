/** The front doors as users start them: in a process of their own. */
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/terminal.ts";

const ROOT = join(import.meta.dirname, "../..");
const CLI = join(ROOT, "dist/cli.js");
const TSX = join(ROOT, "node_modules/tsx/dist/cli.mjs");

const node = (...args) => spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });

test("the built command compiles the example as the built library does", async () => {
  const path = folderWith({});
  expect(node(CLI, "compile", "examples/blur.wgsl", "-o", path("blur.spv"))).toMatchObject({ status: 0, stderr: "" });
  const { compile } = await import(join(ROOT, "dist/index.js"));
  const { output } = compile(readFileSync(join(ROOT, "examples/blur.wgsl"), "utf8"), { to: "spirv" });
  expect(readFileSync(path("blur.spv"))).toEqual(Buffer.from(output.buffer));
});

test("a closed pipe ends quietly", () => {
  const path = folderWith({ "big.wgsl": `fn f() { var x = 0; ${"x += x;".repeat(50_000)} }` });
  const script = 'set -o pipefail; "$0" "$1" compile "$2" 2>"$3" | head -n 1';
  expect(
    execFileSync("bash", ["-c", script, process.execPath, CLI, path("big.wgsl"), path("errors")], { encoding: "utf8" }),
  ).toBe("; SPIR-V\n");
  expect(readFileSync(path("errors"), "utf8")).toBe("");
});

test("run-pipeline.ts runs a pass of the user's own, from any folder", () => {
  const path = folderWith({ "a.wgsl": "fn f(x: u32) -> u32 { return x * 8; }" });
  copyFileSync(join(ROOT, "examples/multiply-to-shift.ts"), path("my-pass.ts"));
  const passes = `parse,typecheck,${path("my-pass.ts")},emit-wgsl`;
  expect(node(TSX, "run-pipeline.ts", path("a.wgsl"), "--passes", passes, "--verify")).toMatchObject({
    status: 0,
    stdout: "fn f(x: u32) -> u32 {\n  return x << 3u;\n}\n",
  });
});

test("run-pipeline.ts names a pass that fails", () => {
  const path = folderWith({
    "bad.ts":
      'import { definePass } from "nanoshade"; export default definePass({ name: "bad", run: (tree) => ({ ...tree, globals: [] }) });',
  });
  const { status, stderr } = node(
    TSX,
    "run-pipeline.ts",
    "examples/blur.wgsl",
    "--passes",
    `parse,typecheck,${path("bad.ts")}`,
    "--verify",
  );
  expect([status, stderr]).toEqual([
    3,
    "error: pass 'bad' gave invalid Tree: in 'main', 'source' is used where it is not in scope\n",
  ]);
});
