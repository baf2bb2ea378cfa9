import { chmodSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { cli, folderWith } from "../../../test/support/terminal.ts";

const SOURCE = "@compute @workgroup_size(1) fn main() {}";
const BINARY = Buffer.from(compile(SOURCE, { to: "spirv" }).output.buffer);

test.each(["compile", "check", "reflect", "run", "pipeline"])(
  "%s knows SPIR-V by its magic number",
  async (command) => {
    const path = folderWith({
      "a.spv": BINARY,
      "a.bin": BINARY,
      "a.wgsl": BINARY,
      swapped: Buffer.from(BINARY).swap32(),
    });
    const { code, stdout } = await cli([command, path("a.spv")]);
    expect(code).toBe(0);
    for (const name of ["-", path("a.bin"), path("a.wgsl"), path("swapped")])
      expect(await cli([command, name], BINARY)).toMatchObject({ code, stdout });
  },
);

test("--from overrules the magic number", async () => {
  expect((await cli(["check", "-", "--from", "wgsl"], BINARY)).code).not.toBe(0);
});

test.each([
  ["compile", "-o", "kept.wgsl"],
  ["compile", "-o", "link.wgsl"],
  ["compile", "-o", "new/deep/b.wgsl", "--metadata", "kept.wgsl"],
  ["reflect", "-o", "kept.wgsl"],
  ["run", "-o", "kept.wgsl"],
  ["pipeline", "-o", "kept.wgsl"],
  ["reduce", "-o", "kept.wgsl", "--predicate", "always.mjs"],
])("%s %s %s %s leaves a read-only file, and all else, as it was", async (command, ...args) => {
  const input = command === "reduce" ? SOURCE : BINARY;
  const path = folderWith({ input, "kept.wgsl": "old", "always.mjs": "export default () => true;" });
  chmodSync(path("kept.wgsl"), 0o444);
  symlinkSync(path("kept.wgsl"), path("link.wgsl"));
  const before = readdirSync(path());
  const { code, stderr } = await cli([
    command,
    path("input"),
    ...args.map((arg) => (arg[0] === "-" ? arg : path(arg))),
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(".wgsl: it is read-only")]);
  expect([readdirSync(path()), readFileSync(path("kept.wgsl"), "utf8")]).toEqual([before, "old"]);
});
