import { readFileSync, symlinkSync } from "node:fs";
import { relative } from "node:path";
import { compile } from "nanoshade";
import { ShaderFiles } from "nanoshade/node";
import { wesl } from "nanoshade/wesl";
import { expect, test } from "vitest";
import { placeIn } from "../../../test/support/source-maps.ts";
import { cli, folderWith } from "../../../test/support/terminal.ts";

test("includes are relative to their file, and one file counts once by any path", async () => {
  const path = folderWith({
    "main.wgsl": '\uFEFF#include "à b/a.wgsl"\r\n#include "link.wgsl"\r\n#include <pkg/p.wgsl>\r\nconst x = a + p + N;',
    "à b/a.wgsl": '#include "../c.wgsl"\nconst a = c;',
    "c.wgsl": "const c = 1;",
    "node_modules/pkg/p.wgsl": "const p = 20;",
  });
  symlinkSync(path("c.wgsl"), path("link.wgsl"));
  expect((await cli(["compile", relative("", path("main.wgsl")), "-D", "N=300"])).stdout).toContain("const x = 321;");
});

test("modules come from beside the file, and packages from node_modules", async () => {
  const path = folderWith({
    "src/main.wesl": "@if(BIG) const x = package::util::a::v + my_lib::v + acme__kit::m::v;",
    "src/util/a.wgsl": "const v = super::b::v;",
    "src/util/b.wesl": "const v = 1;",
    "node_modules/my-lib/shaders/lib.wesl": "const v = 20;",
    "node_modules/@acme/kit/wesl.toml": '[package]\nroot = "./gpu"',
    "node_modules/@acme/kit/gpu/m.wesl": "const v = package::n::v + my_lib::v;",
    "node_modules/@acme/kit/gpu/n.wesl": "const v = 300;",
    "node_modules/@acme/kit/node_modules/my-lib/lib.wesl": "const v = 4000;",
  });
  expect((await cli(["compile", path("src/main.wesl"), "-D", "BIG"])).stdout).toContain("const x = 4321;");
  expect((await cli(["pipeline", path("src/main.wesl"), "-D", "BIG", "-p", "wesl-to-wgsl"])).stdout).toContain("4321");
});

test("wesl.toml gives the root of the package, and its dependencies", async () => {
  const path = folderWith({
    "app/wesl.toml":
      '[package]\nroot = "gpu"\n[dependencies]\nnear = { path = "../near" }\ncute = { package = "plain" }',
    "app/gpu/fx/main.wesl":
      "const x = super::super::a::v + my_app::fx::main::y + near::a::v + cute::a::v; const y = 1;",
    "app/package.json": '{ "name": "my-app" }',
    "app/gpu/a.wesl": "const v = 20;",
    "near/shaders/a.wesl": "const v = package::b::v;",
    "near/shaders/b.wesl": "const v = 300;",
    "node_modules/plain/a.wesl": "const v = 4000;",
  });
  expect((await cli(["compile", path("app/gpu/fx/main.wesl")])).stdout).toContain("const x = 4321;");
});

test("an error is shown in its own file, and so is a fault of a package or of wesl.toml", async () => {
  const path = folderWith({
    "a.wesl": "const x = package::b::y;",
    "b.wesl": "\nconst y = nothing;",
    "c.wesl": "const x = b::y;",
    "bad/wesl.toml": "root = ",
    "bad/d.wesl": "",
  });
  const stderrOf = async (name) => (await cli(["check", path(name)])).stderr;
  expect(await stderrOf("a.wesl")).toMatch(/b\.wesl:2:11: error: .*\n 2 \| const y = nothing;/);
  expect(await stderrOf("c.wesl")).toMatch(/c\.wesl:1:11: error: .*there is no package 'b'/);
  expect(await stderrOf("bad/d.wesl")).toMatch(/cannot read .*wesl\.toml: /);
});

test("check says that it linked a .wgsl file, and judges it as a browser would on request", async () => {
  const path = folderWith({ "a.wgsl": "#define N 1\nconst x = N;" });
  expect(await cli(["check", path("a.wgsl")])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("checked after linking"),
  });
  expect(await cli(["check", path("a.wgsl"), "--from", "wgsl"])).toMatchObject({ code: 1 });
});

test("--source-map writes a map beside the output, and no output replaces a module", async () => {
  const path = folderWith({ "a.wesl": "fn f() { _ = package::b::g(); }", "b.wgsl": "\nfn g() -> f32 { return 77; }" });
  await cli(["compile", path("a.wesl"), "-o", path("out/a.wgsl"), "--minify", "--source-map"]);
  const [output, map] = ["out/a.wgsl", "out/a.wgsl.map"].map((name) => readFileSync(path(name), "utf8"));
  expect(placeIn(JSON.parse(map), output, "77")).toBe("../b.wgsl:2:16");
  expect((await cli(["compile", path("a.wesl"), "-o", path("b.wgsl")])).stderr).toContain("it is also an input");
});

test("a caller can resolve and read files, and learns which were read and which were missing", () => {
  const path = folderWith({ "a.wgsl": "const a = 1;" });
  const virtual = { "virtual:b": "const b = 20;", "virtual:m": "const c = 300;" };
  const aliases = { "@/b": "virtual:b", "kit/m.wesl": "virtual:m" };
  const files = new ShaderFiles({ resolve: (name) => aliases[name], read: (file) => virtual[file] });
  const source = files.open(path("main.wesl"), '#include "@/b"\nconst x = package::a::a + b + kit::m::c;');
  expect(compile(source, { from: wesl, to: "wgsl", ...files.optionsFor(path("main.wesl")) }).output).toContain(
    "x = 321;",
  );
  expect(files.all.map(({ file }) => file)).toEqual([path("main.wesl"), "virtual:b", path("a.wgsl"), "virtual:m"]);
  expect(files.missing).toContain(path("a.wesl"));
});
