import { shadersIn } from "nanoshade/node";
import { expect, test } from "vitest";
import { folderWith } from "../../../../test/support/terminal.ts";

test("reads the shaders of a folder, at any depth, with their paths as names", () => {
  const path = folderWith({ "b.wgsl": "fn b() {}", "a/c.spvasm": "OpCapability Shader", "notes.txt": "" });
  expect(shadersIn(path())).toEqual([
    { name: path("a/c.spvasm"), shader: expect.any(Uint32Array) },
    { name: path("b.wgsl"), shader: "fn b() {}" },
  ]);
});

test("a folder with no shader is an error, and not an empty list of examples", () => {
  expect(() => shadersIn(folderWith({ "notes.txt": "" })())).toThrow(/there is no shader in/);
});
