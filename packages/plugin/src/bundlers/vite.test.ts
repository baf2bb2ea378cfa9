import { readFileSync } from "node:fs";
import { check, compile } from "nanoshade";
import { assemble } from "nanoshade/spirv";
import { build, createLogger } from "vite";
import { expect, test } from "vitest";
import { folderWith } from "../../../../test/support/terminal.ts";
import { vitePlugin as nanoshade } from "./vite.ts";

const SHADER = `// </script> \`\${code}\`
struct Settings { brightness: f32 }
@group(0) @binding(1) var<uniform> settings: Settings;
@fragment fn shade() -> @location(0) vec4f { return vec4f(settings.brightness); }
`;

const PUSHING = assemble(`
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "main" %out
  OpExecutionMode %main OriginUpperLeft
  OpName %push "push"
  OpDecorate %out Location 0
  OpDecorate %Push Block
  OpMemberDecorate %Push 0 Offset 0
  %void = OpTypeVoid
  %signature = OpTypeFunction %void
  %float = OpTypeFloat 32
  %Push = OpTypeStruct %float
  %to_Push = OpTypePointer PushConstant %Push
  %to_out = OpTypePointer Output %float
  %push = OpVariable %to_Push PushConstant
  %out = OpVariable %to_out Output
  %main = OpFunction %void None %signature
  %start = OpLabel
  %whole = OpLoad %Push %push
  %value = OpCompositeExtract %float %whole 0
  OpStore %out %value
  OpReturn
  OpFunctionEnd`);

/** Builds a library that passes on all that one shader exports, and imports it. */
async function built(name, contents, { options, minify, query = "" } = {}) {
  const specifier = JSON.stringify(`./${name}${query}`);
  const path = folderWith({
    [name]: contents,
    "main.js": `export * from ${specifier}; export { default } from ${specifier};`,
  });
  const warnings = [];
  await build({
    root: path(),
    configFile: false,
    logLevel: "warn",
    customLogger: { ...createLogger("silent"), warn: (message) => warnings.push(message) },
    plugins: [nanoshade(options)],
    build: { minify, lib: { entry: "main.js", formats: ["es"], fileName: () => "out.js" } },
  });
  const text = readFileSync(path("dist/out.js"));
  return { ...(await import(`data:text/javascript;base64,${text.toString("base64")}`)), warnings };
}

test("a production build ships minified WGSL, and reflects the author's names", async () => {
  const { default: code, reflection, warnings } = await built("a.wgsl", SHADER, { options: { keepNames: false } });
  expect(code).toBe(compile(SHADER, { to: "wgsl", minify: true }).output);
  expect(code).not.toContain("brightness");
  expect(reflection.structs[0].members[0]).toMatchObject({ name: "brightness", offset: 0 });
  expect(reflection.entryPoints[0].bindGroups).toEqual([
    [{ binding: 1, visibility: 2, buffer: { type: "uniform", minBindingSize: 4 } }],
  ]);
  expect(warnings).toEqual([]);
});

test.each([{ minify: false }, { options: { minify: false } }])("with %j the author's text is kept", async (how) => {
  expect((await built("a.wgsl", SHADER, how)).default).toBe(SHADER);
});

test("a byte order mark and CRLF make no difference", async () => {
  const saved = await built("ombré 1.wgsl", `\uFEFF${SHADER.replaceAll("\n", "\r\n")}`);
  expect(JSON.stringify(saved)).toBe(JSON.stringify(await built("a.wgsl", SHADER)));
});

test("SPIR-V becomes WGSL, with the bindings that were added", async () => {
  const options = { pushConstantBinding: { group: 1, binding: 2 } };
  const { default: code, reflection, bindings } = await built("a.spv", new Uint8Array(PUSHING.buffer), { options });
  expect(check(code)).toEqual([]);
  expect(bindings).toMatchObject([{ name: "push", reason: "push-constants", to: { group: 1, binding: 2 } }]);
  expect(reflection.resources).toMatchObject([{ name: "push", group: 1, binding: 2 }]);
});

test("?raw is left to Vite", async () => {
  expect((await built("a.wgsl", "not WGSL", { query: "?raw" })).default).toBe("not WGSL");
});

test("a warning is shown, and the build goes on", async () => {
  const { warnings } = await built("a.wgsl", `diagnostic(off, no_such_rule);\n${SHADER}`);
  expect(warnings).toEqual([expect.stringContaining("no_such_rule")]);
});

test.each([
  ["an invalid shader", "a.wgsl", "fn f() {\n  let x: u32 = 1.5;\n}", {}, /a\.wgsl:2:15.*must be u32/s],
  ["a truncated binary", "a.spv", new Uint8Array(PUSHING.buffer, 0, 30), {}, /a\.spv.*truncated/s],
  ["UTF-16", "a.wgsl", Buffer.from(`\uFEFF${SHADER}`, "utf16le"), {}, /save it as UTF-8/],
  ["what the target lacks", "a.wgsl", "enable f16;", { target: { extensions: [] } }, /a\.wgsl:1:.*f16/s],
])("%s fails the build", async (_, name, contents, options, message) => {
  const error = await built(name, contents, { options }).catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(error.message).not.toMatch(/^ +at /m);
});

test("a misspelt option is an error at once", () => {
  expect(() => nanoshade({ relax: true })).not.toThrow();
  expect(() => nanoshade({ minfy: true })).toThrow("has no option 'minfy': did you mean 'minify'?");
});
