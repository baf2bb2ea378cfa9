import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { compile } from "nanoshade";
import { describe, expect, test } from "vitest";
import { fixture } from "../../../test/support/spirv-fixture.ts";
import { cli, folderWith } from "../../../test/support/terminal.ts";

const GOOD = "// café\noverride n = 1u;\n@compute @workgroup_size(n)\nfn main() {}\n";
const BAD = "fn f() {\n  let x: u32 = 1.5;\n}\n";
const BINARY = Buffer.from(compile(GOOD, { to: "spirv" }).output.buffer);

describe("compile", () => {
  test("takes the format from the output's extension", async () => {
    const path = folderWith({ "a.wgsl": GOOD });
    for (const name of ["b.spv", "b.spvasm", "b.wgsl"])
      expect((await cli(["compile", path("a.wgsl"), "-o", path(name)])).code).toBe(0);
    expect(readFileSync(path("b.spv"))).toEqual(BINARY);
    expect(readFileSync(path("b.spvasm"), "utf8")).toContain("OpEntryPoint GLCompute");
    expect(readFileSync(path("b.wgsl"), "utf8")).toContain("override n: u32 = 1u;");
  });

  test("reads standard input and writes standard output", async () => {
    expect((await cli(["compile", "-", "--to", "spirv"], GOOD)).bytes).toEqual(BINARY);
    expect((await cli(["compile", "-", "-c", "n=8", "--spirv-version", "1.5"], GOOD)).stdout).toMatch(
      /Version: 1.5.*LocalSize 8 1 1/s,
    );
  });

  test("writes many files, keeping their folders, with their metadata", async () => {
    const path = folderWith({ "in/a.wgsl": GOOD, "in/deep/a.wgsl": GOOD });
    await cli([
      "compile",
      path("in/a.wgsl"),
      path("in/deep/a.wgsl"),
      "-d",
      path("out"),
      "--metadata",
      path("out/ids.json"),
    ]);
    expect(readdirSync(path("out"), { recursive: true }).sort()).toEqual(["a.spv", "deep", "deep/a.spv", "ids.json"]);
    const metadata = JSON.parse(readFileSync(path("out/ids.json"), "utf8"));
    expect(metadata[path("in/a.wgsl")].overrides).toEqual([{ name: "n", id: 0, type: "u32", required: false }]);
  });

  test("at a bad shader, shows where it is and leaves every file as it was", async () => {
    const path = folderWith({ "a.wgsl": GOOD, "b.wgsl": BAD, "out/a.spv": "old" });
    const { code, stderr } = await cli(["compile", path("a.wgsl"), path("b.wgsl"), "-d", path("out")]);
    expect(code).toBe(1);
    expect(stderr).toBe(
      `${path("b.wgsl")}:2:16: error: the initializer must be u32, but is abstract-float: convert it with u32(…)\n 2 |   let x: u32 = 1.5;\n   |                ^^^\n`,
    );
    expect(readdirSync(path("out"))).toEqual(["a.spv"]);
    expect(readFileSync(path("out/a.spv"), "utf8")).toBe("old");
  });

  test("writes nothing if one output cannot be written", async () => {
    const path = folderWith({ "a.wgsl": GOOD, "b.wgsl": GOOD, "out/b.spv/x": "" });
    const { code, stderr } = await cli(["compile", path("a.wgsl"), path("b.wgsl"), "-d", path("out")]);
    expect([code, stderr, readdirSync(path("out"))]).toEqual([2, expect.stringContaining("it is a folder"), ["b.spv"]]);
  });

  test("never overwrites an input, under any name", async () => {
    const path = folderWith({ "a.wgsl": GOOD });
    symlinkSync(path("a.wgsl"), path("link.wgsl"));
    for (const where of [
      ["-o", path("link.wgsl")],
      ["-d", path(), "--to", "wgsl"],
    ]) {
      expect((await cli(["compile", path("a.wgsl"), ...where])).stderr).toContain("it is also an input");
    }
    expect(readFileSync(path("a.wgsl"), "utf8")).toBe(GOOD);
  });

  test.each([
    ["a byte order mark", `\uFEFF${GOOD}`],
    ["CRLF", GOOD.replaceAll("\n", "\r\n")],
    ["CR", GOOD.replaceAll("\n", "\r")],
  ])("gives the same for a file with %s", async (_, text) => {
    expect((await cli(["compile", "-", "--to", "spirv"], text)).bytes).toEqual(BINARY);
  });

  test.each([`\uFEFF${GOOD}`, "fn f() {}"])("names UTF-16 as the cause", async (text) => {
    expect((await cli(["compile", "-"], Buffer.from(text, "utf16le"))).stderr).toContain("UTF-16");
  });
});

describe("the library's options", () => {
  const PUSHING = new Uint8Array(
    fixture({
      annotations: "OpDecorate %Push Block\nOpMemberDecorate %Push 0 Offset 0",
      declarations:
        "%Push = OpTypeStruct %uint\n%to_Push = OpTypePointer PushConstant %Push\n%push = OpVariable %to_Push PushConstant",
      body: "%value = OpLoad %Push %push",
    }).buffer,
  );
  const fromSpirv = (command, ...flags) => cli([command, "-", "--from", "spirv", ...flags], PUSHING);

  test("--minify and --optimize", async () => {
    const source = "@fragment fn main() -> @location(0) f32 { var level = 1.0; return level + 1; }";
    expect((await cli(["compile", "-", "--minify", "-O"], source)).stdout).toBe(
      compile(source, { to: "wgsl", minify: true, optimize: true }).output,
    );
    expect(await cli(["compile", "-", "--minify", "--to", "spirv"], source)).toMatchObject({ code: 2 });
  });

  test("a target", async () => {
    expect((await cli(["check", "-", "--extensions", "f16,subgroups"], "enable f16;")).code).toBe(0);
    expect((await cli(["check", "-", "--extensions", ""], "enable f16;")).stderr).toContain("lacks 'f16'");
    expect((await cli(["compile", "-", "--language-features", "subgroup_id"], "requires buffer_view;")).code).toBe(1);
  });

  test("a binding that was added is chosen, noted and reflected", async () => {
    const flags = ["--push-constant-binding", "1,2", "--push-constants", "storage"];
    expect(await fromSpirv("compile", ...flags)).toMatchObject({
      stdout: expect.stringContaining("@group(1) @binding(2) var<storage"),
      stderr: "<stdin>: note: 'push' (read-only-storage) is at @group(1) @binding(2)\n",
    });
    const { resources } = JSON.parse((await fromSpirv("reflect", ...flags)).stdout);
    expect(resources).toMatchObject([
      { name: "push", group: 1, layout: { binding: 2, buffer: { minBindingSize: 4 } } },
    ]);
  });

  test.each(["--push-constant-binding=7", "--binding-shift=x", "--storage-format=rgb"])(
    "%s is a usage error",
    async (flag) => {
      expect(await fromSpirv("check", flag)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(flag.split("=")[0]),
      });
    },
  );
});

describe("check", () => {
  test("is silent about a valid shader, and can give JSON", async () => {
    expect(await cli(["check", "-"], GOOD)).toMatchObject({ code: 0, stdout: "", stderr: "" });
    const { code, stdout } = await cli(["check", "-", "--json"], BAD);
    expect([code, JSON.parse(stdout)]).toMatchObject([
      1,
      [{ file: "<stdin>", code: "type-mismatch", line: 2, column: 16 }],
    ]);
  });

  test("reports what creating a pipeline would", async () => {
    expect((await cli(["check", "-", "-e", "main", "-c", "n=0"], GOOD)).stderr).toContain("must be at least 1");
  });
});

test("pipeline gives --remap to remap-bindings", async () => {
  const run = (...flags) => cli(["pipeline", "-", ...flags], "@group(0) @binding(1) var s: sampler;");
  expect((await run("-p", "remap-bindings", "--remap", "0,1=2,3")).stdout).toContain("@group(2) @binding(3) var s");
  expect((await run("-p", "remap-bindings", "--remap", "0,1")).stderr).toContain("--remap needs GROUP,BINDING=");
  expect((await run("--remap", "0,1=2,3")).stderr).toContain("--remap needs remap-bindings");
});

describe("pipeline", () => {
  const LAZY = "fn f(a: bool) -> bool { return a && a; }";
  const run = (...flags) => cli(["pipeline", "-", ...flags], LAZY);

  test("lists passes and pipelines", async () => {
    expect((await run("--list")).stdout).toMatch(
      /hoist-locals +Tree -> Tree +Declares.*wgsl-to-spirv +WGSL -> SPIR-V/s,
    );
  });

  test("prints after a pass, shows diffs, and times", async () => {
    const passes = ["--passes", "parse,typecheck,lower-short-circuit,hoist-locals,linearize", "--verify"];
    expect((await run(...passes, "--print-after", "typecheck")).stdout).toMatch(
      /^==== after typecheck ====\n.*a && a.*==== result ====\n.*phi/s,
    );
    expect((await run(...passes, "--diff")).stdout).toContain("-  return a && a;\n+  var both = a;");
    expect((await run(...passes, "--time")).stderr).toMatch(/^parse +[\d.]+ ms.*\ntotal /s);
  });

  test.each([
    ["parse,typecheck,linearize", "add 'lower-short-circuit' before it"],
    ["parse,emit-wgsl", "'emit-wgsl' takes Tree, but 'parse' before it gives Syntax"],
    ["typecheck", "<stdin> is WGSL, but 'typecheck' takes Syntax"],
    ["parse,typechek", "there is no pass 'typechek'"],
    ["parse,./missing.ts", "cannot read ./missing.ts"],
  ])("explains what is wrong with %s", async (passes, message) => {
    expect(await run("--passes", passes)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});

test.each([
  [[], "Usage: nanoshade COMMAND"],
  [["build"], "there is no command 'build'"],
  [["compile"], "name a shader"],
  [["compile", "missing.wgsl"], "cannot read missing.wgsl: no such file or directory"],
  [["compile", "-", "--fast"], "Unknown option '--fast'"],
  [["compile", "-", "--to", "hlsl"], "--to must be one of"],
  [["compile", "-", "-o", "out.txt"], "add --to"],
  [["compile", "a.wgsl", "b.wgsl"], "several shaders need --out-dir"],
  [["check", "-", "-c", "n"], "--constant needs KEY=NUMBER"],
])("%j is a usage error", async (args, message) => {
  expect(await cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test.each([[["--help"]], [["compile", "--help"]], [["check", "-h"]], [["pipeline", "--help"]]])(
  "%j shows help",
  async (args) => {
    expect(await cli(args)).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Usage: /) });
  },
);

test("two outputs with one path are refused before either is written", async () => {
  const path = folderWith({ "a.wgsl": "@fragment fn main() -> @location(0) vec4f { return vec4f(); }" });
  for (const [command, flag] of [
    ["run", "--png"],
    ["pipeline", "--report"],
  ]) {
    const result = await cli([command, path("a.wgsl"), flag, path("out"), "-o", `${path()}/./out`]);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("two outputs would both be written") });
    expect(readdirSync(path())).toEqual(["a.wgsl"]);
  }
});

test("so are two outputs that links lead to one file", async () => {
  const path = folderWith({ "a.wgsl": "@fragment fn main() -> @location(0) vec4f { return vec4f(); }" });
  symlinkSync(".", path("here"));
  symlinkSync("out", path("link"));
  for (const other of ["here/out", "link"]) {
    const result = await cli(["run", path("a.wgsl"), "--png", path("out"), "-o", path(other)]);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("two outputs would both be written") });
    expect(readdirSync(path()).sort()).toEqual(["a.wgsl", "here", "link"]);
  }
});

test("an output may be a link to a file that does not exist yet", async () => {
  const path = folderWith({ "a.wgsl": GOOD });
  symlinkSync("real.spv", path("link.spv"));
  expect((await cli(["compile", path("a.wgsl"), "-o", path("link.spv")])).code).toBe(0);
  expect(readFileSync(path("real.spv"))).toEqual(BINARY);
});

test("a list of extensions may have blanks", async () => {
  const result = await cli(["check", "-", "--extensions", "f16, subgroups"], "enable f16, subgroups;");
  expect(result).toMatchObject({ code: 0, stderr: "" });
});

test.each([
  [["compile", "-", "-o", "--debug"], /^error: .*: see --help\n$/],
  [["run", "-", "--size", "8"], /--size needs --png/],
  [["run", "-", "--template", "--png", "a.png"], /--png does not go with --template/],
])("%j is a mistake in the command line", async (args, message) => {
  expect(await cli(args, GOOD)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test("a template has the entry point and the overrides that it needs to run", async () => {
  const source = `override r: u32; override s = 2u; @group(0) @binding(0) var<storage, read_write> out: u32;
    @compute @workgroup_size(1) fn a() { out = r + s; } @compute @workgroup_size(1) fn b() {}`;
  const template = await cli(["run", "-", "--template", "-e", "a", "-c", "s=5"], source);
  const path = folderWith({ "job.json": template.stdout });
  expect(JSON.parse((await cli(["run", "-", "-i", path("job.json")], source)).stdout)).toEqual({
    bindings: { out: 6 },
  });
});

test.each([
  ["a truncated module", ["--from", "spirv"], BINARY.subarray(0, 20), "invalid SPIR-V"],
  ["an entry point that is missing", ["-e", "nope"], GOOD, "there is no entry point 'nope'"],
])("pipeline --check blames no pass for %s", async (_, flags, input, message) => {
  const result = await cli(["pipeline", "-", "--check", ...flags], input);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});
