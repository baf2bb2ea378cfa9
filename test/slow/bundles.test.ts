import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { viteBundleOf } from "../support/bundle.ts";

const ROOT = join(import.meta.dirname, "../..");

test.each([
  ["check", "nanoshade/wgsl", 80],
  ["reflect", "nanoshade/wgsl", 80],
  ["compile", "nanoshade/glsl", 200],
])("a page that imports %s from %s is at most %i KB, gzipped", async (name, from, kilobytes) => {
  const { code } = await viteBundleOf(name, from);
  expect(gzipSync(code).length).toBeGreaterThan(30_000);
  expect(gzipSync(code).length).toBeLessThanOrEqual(kilobytes * 1000);
});

// Files of the build can import each other in a circle, and whether that works depends on which is loaded first.
test.each(Object.values(manifest.exports).flatMap((entry) => entry.default ?? []))("%s loads by itself", (file) => {
  const script = `console.log(Object.keys(await import(${JSON.stringify(file)})).length)`;
  const names = execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: ROOT, encoding: "utf8" });
  expect(Number(names)).toBeGreaterThan(0);
});

test("a page that only compiles has no GLSL, linker, preprocessor or source maps", async () => {
  const { code } = await viteBundleOf("compile", "nanoshade");
  expect(
    ["emit-wgsl", "gl_FragColor", "gather-modules", "#endif", "sourcesContent"].filter((word) => code.includes(word)),
  ).toEqual(["emit-wgsl"]);
});

test("a page that only writes GLSL's uniforms has none of the compiler", async () => {
  const { code } = await viteBundleOf("uniformWriter", "nanoshade/glsl");
  expect(code).toContain("has no uniform");
  expect(gzipSync(code).length).toBeLessThan(2000);
});
