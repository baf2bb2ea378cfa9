/** The built site, served from a folder below the root, as a static host would. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile } from "nanoshade";
import { disassemble } from "nanoshade/spirv";
import type { Browser } from "playwright-core";
import { build, type PreviewServer, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium, overflowOf, visit } from "./chromium.ts";

const ROOT = join(import.meta.dirname, "../..");
const BLUR = readFileSync(join(ROOT, "examples/blur.wgsl"), "utf8");

let browser: Browser;
let server: PreviewServer;
let outDir: string;

beforeAll(async () => {
  outDir = mkdtempSync(join(tmpdir(), "playground-"));
  const config = { root: join(ROOT, "packages/playground"), logLevel: "warn", build: { outDir, emptyOutDir: true } };
  await build(config);
  server = await preview({ ...config, base: "/some/folder/", preview: { host: "127.0.0.1", port: 0 } });
  browser = await launchChromium();
}, 180_000);

afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(outDir, { recursive: true });
});

async function open(hash = "", options = {}) {
  const { page, complaints } = await visit(browser, server.resolvedUrls.local[0] + hash, options);
  onTestFinished(async () => {
    await page.context().close();
    expect(complaints).toEqual([]);
  });
  const settled = () => page.locator('#result[aria-busy="false"]').waitFor();
  const act =
    (action) =>
    async (...args) => {
      await action(...args);
      await settled();
    };
  await settled();
  return {
    page,
    settled,
    text: (selector) => page.locator(selector).innerText(),
    names: () => page.locator("#passes .name").allInnerTexts(),
    click: act((role, name) => page.getByRole(role, { name, exact: true }).click()),
    choose: act((selector, label) => page.selectOption(selector, { label })),
    type: act(async (source) => {
      await page.locator(".cm-content").click();
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.insertText(source);
    }),
  };
}

test("every example compiles", async () => {
  const { page, choose, click, text } = await open();
  const examples = await page.locator("#example option:not([hidden])").allTextContents();
  expect(examples.length).toBeGreaterThan(3);
  for (const example of examples) {
    await choose("#example", example);
    await click("tab", "Output");
    expect([await text("#diagnostics"), await text("#view")]).toEqual([
      "",
      expect.stringMatching(/OpEntryPoint|fn main/),
    ]);
  }
});

test.each(["Prefix sum", "A loop with two entries (SPIR-V)", "Ripples (GLSL)"])(
  "every standard pipeline runs on %s",
  async (example) => {
    const { page, choose, click, text } = await open();
    await choose("#example", example);
    await click("tab", "Output");
    const presets = await page.locator("#preset option:not([hidden])").allTextContents();
    expect(presets.length).toBeGreaterThan(3);
    for (const preset of presets) {
      await choose("#preset", preset);
      // WebGL 2 has no compute shaders.
      const isRefused = /→ GLSL/.test(preset) && !example.includes("GLSL");
      const shown = isRefused ? (await text("#view")) + (await text("#diagnostics")) : await text("#view");
      const wanted = isRefused ? /void main|WebGL/ : /OpEntryPoint|fn main|void main/;
      expect([preset, shown]).toEqual([preset, expect.stringMatching(wanted)]);
    }
  },
);

test("opens GLSL by the name of its file, and keeps its stage in a link", async () => {
  const { page, choose, click, text } = await open();
  const source = "attribute vec4 p;\nvoid main() { gl_Position = p; }";
  await click("tab", "Output");
  await page.setInputFiles("#file", { name: "a.vert", mimeType: "text/plain", buffer: Buffer.from(source) });
  await page.locator("#view", { hasText: "@vertex" }).waitFor();
  await choose("#stage", "fragment");
  expect(await text("#diagnostics")).toMatch(/^error 1:/);
  const linked = await open(new URL(page.url()).hash);
  expect([await linked.text("#language"), await linked.page.inputValue("#stage")]).toEqual(["GLSL", "fragment"]);
});

test("draws and checks a GLSL shader", async () => {
  const { page, choose, click, text } = await open();
  await choose("#example", "Ripples (GLSL)");
  await click("tab", "Picture");
  await page.getByText("The two pictures are the same.").waitFor();
  await click("tab", "Check");
  await click("button", "Property-test the pipeline");
  await page.locator("#verdict p").first().waitFor();
  expect(await text("#verdict")).toContain("No fault found");
});

test("marks an error as it is typed, as text, and clears it", async () => {
  const { page, type, text } = await open();
  await type("// <h6>x</h6>\r\nfn f() {\r\n  let x: u32 = 1.5;\r\n}");
  expect([await text(".cm-lintRange-error"), await text("#diagnostics")]).toEqual([
    "1.5",
    expect.stringMatching(/^error 3:16 /),
  ]);
  await type("// <h6>x</h6>\nfn f() {}");
  expect(await page.locator(".cm-lintRange-error, #diagnostics button, h6").count()).toBe(0);
});

test("shows a pass's diff, graph and time", async () => {
  const { page, click, text } = await open();
  await click("button", "lower-short-circuit");
  expect(await text("#view .removed")).toContain("n < LIMIT && dot(z, z)");
  expect(await text("#passes .selected .did")).toMatch(/\+\d+ −1\s+[\d.]+ ms/);
  await click("tab", "Graph");
  expect(await page.locator("#view .edge.back").count()).toBe(1);
  await click("tab", "Time");
  expect(await page.locator("#view tbody tr").count()).toBe(await page.locator("#passes li").count());
});

test("passes can be switched off, moved and added", async () => {
  const { page, click, choose, text, names, settled } = await open();
  await click("checkbox", "Run lower-short-circuit");
  expect(await text("#problem")).toContain("add 'lower-short-circuit' before it");
  await click("checkbox", "Run lower-short-circuit");
  expect(await page.locator("#problem").isHidden()).toBe(true);

  await click("button", "Move typecheck up");
  expect(await text("#problem")).toBe("the shader is WGSL, but 'typecheck' takes Syntax");
  await page.locator("#passes li").nth(0).dragTo(page.locator("#passes li").nth(1));
  await settled();
  expect([(await names()).slice(0, 2), await page.locator("#problem").isHidden()]).toEqual([
    ["parse", "typecheck"],
    true,
  ]);

  await choose("#preset", "WGSL → WGSL");
  await choose("#add", "hoist-locals");
  expect((await names()).slice(1, 3)).toEqual(["typecheck", "hoist-locals"]);
  expect(await page.locator("#view .added").count()).toBeGreaterThan(0);
});

test("takes a SPIR-V binary that is dropped on the editor, and says what is wrong with a bad one", async () => {
  const { page, click, text } = await open();
  const drop = async (bytes) => {
    const dataTransfer = await page.evaluateHandle(
      (data) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(data)], "blur.spv"));
        return transfer;
      },
      [...bytes],
    );
    await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  };
  await drop([1, 2, 3, 4]);
  await page.getByText("Cannot open blur.spv: not a SPIR-V binary").waitFor();
  await drop(new Uint8Array(compile(BLUR, { to: "spirv" }).output.buffer));
  await page.getByText("SPIR-V assembly").waitFor();
  await click("tab", "Output");
  expect([await text(".cm-content"), await text("#view")]).toEqual([
    expect.stringContaining("OpEntryPoint GLCompute"),
    expect.stringContaining("@compute @workgroup_size(64"),
  ]);
});

test("a name that holds markup stays text, in every view and in errors", async () => {
  const { page, click, text } = await open();
  const markup = "</title></svg><h6>&amp;</h6>";
  const source = "@compute @workgroup_size(1) fn main() {}";
  const assembly = disassemble(compile(source, { to: "spirv" }).output).replace('"main"', `"${markup}"`);
  await page.setInputFiles("#file", { name: "a.spvasm", mimeType: "text/plain", buffer: Buffer.from(assembly) });
  await page.getByText("SPIR-V assembly").waitFor();
  await click("button", "read-spirv");
  for (const tab of await page.getByRole("tab").allInnerTexts()) {
    await click("tab", tab);
    expect(await page.locator("h6").count()).toBe(0);
  }
  await click("tab", "Graph");
  expect(await text("#view summary")).toContain(markup);
  await page.setInputFiles("#file", { name: "a.spvasm", mimeType: "text/plain", buffer: Buffer.from("<h6>x</h6>") });
  await page.locator("#diagnostics", { hasText: "<h6>" }).waitFor();
  expect(await page.locator("h6").count()).toBe(0);
});

test("draws a fragment shader before and after the passes, and survives one that never ends", async () => {
  const { page, click, type, text } = await open();
  const fragment = (body) => `@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { ${body} }`;
  await type(fragment("loop { if uv.x > 2 { break; } } return vec4f();"));
  await click("tab", "Picture");
  await type(fragment("return vec4(step(0.5, uv.x), step(0.5, uv.y), 0.2, 1);"));
  await page.locator('#picture[aria-busy="false"] canvas').first().waitFor();
  const corners = await page
    .locator("canvas")
    .evaluateAll((canvases) =>
      canvases.map((canvas) =>
        [0, canvas.width - 1].flatMap((x) => [...canvas.getContext("2d").getImageData(x, 0, 1, 1).data]),
      ),
    );
  expect(corners).toEqual(Array(2).fill([0, 0, 51, 255, 255, 0, 51, 255]));
  expect(await text("#picture")).toContain("The two pictures are the same.");
  await type("@compute @workgroup_size(1) fn main() {}");
  await page.getByText("the shader has no fragment entry point").waitFor();
});

test("finds the faulty pass, and opens its counterexample", async () => {
  const { page, choose, click, text } = await open();
  await choose("#example", "A pass with a bug");
  await click("tab", "Picture");
  await page.getByText(/They differ in [\d,]+ pixels/).waitFor();
  await click("tab", "Check");
  await click("button", "Property-test the pipeline");
  expect(await text("#verdict .problem")).toContain("pass 'divide-to-shift' changes what a program does");
  await click("button", "Open the counterexample in the editor");
  expect(await page.locator(".cm-line").count()).toBeLessThan(12);
  expect(await text("#view")).toContain(">>");
});

test("a check can be stopped, leaves the editor working, and passes a sound pipeline", async () => {
  const { page, choose, click, text } = await open();
  await choose("#preset", "WGSL → WGSL");
  await click("tab", "Check");
  await click("button", "Property-test the pipeline");
  await click("tab", "Output");
  expect(await text("#view")).toContain("fn escape_time");
  await click("tab", "Check");
  await page.getByText(/No fault found: \d+ runs of \d+ programs agreed/).waitFor({ timeout: 120_000 });
  await click("button", "Test more programs");
  await click("button", "Stop");
  // Chromium gives a busy worker some seconds before it ends it.
  await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(1);
  expect(await text("#verdict")).toBe("");
}, 180_000);

test("a link holds the shader, the passes and the view", async () => {
  const first = await open("", { permissions: ["clipboard-read", "clipboard-write"] });
  await first.type("fn größe(a: bool) -> bool { return a || a; }");
  await first.click("checkbox", "Run guard-shifts");
  await first.click("button", "lower-short-circuit");
  await first.click("button", "Copy link");
  await first.page.getByText("Copied.").waitFor();
  const { hash } = new URL(await first.page.evaluate(() => navigator.clipboard.readText()));
  const second = await open(hash);
  for (const selector of [".cm-content", "#view", "#passes .off .name"])
    expect(await second.text(selector)).toBe(await first.text(selector));

  const damaged = await open(hash.slice(0, -9));
  expect([await damaged.text("#notice"), await damaged.text(".cm-content")]).toEqual([
    "That link is damaged, or was cut short.",
    expect.stringContaining("escape_time"),
  ]);
});

test("fits a phone in every view", async () => {
  const { page, click } = await open("", { viewport: { width: 360, height: 740 }, hasTouch: true });
  for (const tab of await page.getByRole("tab").allInnerTexts()) {
    await click("tab", tab);
    expect([tab, await overflowOf(page)]).toEqual([tab, 0]);
  }
});
