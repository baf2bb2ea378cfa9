/** examples/app, as its user would run it: with the built package, and each bundler in a process of its own. */
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createServer, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium, visit } from "./chromium.ts";

const ROOT = join(import.meta.dirname, "../..");
const app = mkdtempSync(join(tmpdir(), "nanoshade-app-"));
afterAll(() => rmSync(app, { recursive: true }));

beforeAll(() => {
  cpSync(join(ROOT, "examples/app"), app, {
    recursive: true,
    filter: (path) => !/node_modules$|dist$|\.d\.wgsl\.ts$/.test(path),
  });
  for (const name of Object.keys(JSON.parse(readFileSync(join(app, "package.json"), "utf8")).devDependencies)) {
    const places = name === "nanoshade" ? [ROOT] : ["", "test"].map((each) => join(ROOT, each, "node_modules", name));
    mkdirSync(dirname(join(app, "node_modules", name)), { recursive: true });
    symlinkSync(realpathSync(places.find(existsSync)), join(app, "node_modules", name));
  }
});

const PATH = ["node_modules/.bin", "test/node_modules/.bin"]
  .map((each) => join(ROOT, each))
  .concat(process.env.PATH)
  .join(":");

function script(name) {
  const { scripts } = JSON.parse(readFileSync(join(app, "package.json"), "utf8"));
  const command = scripts[name].replace(/^nanoshade/, "node node_modules/nanoshade/dist/cli.js");
  const { status, stdout, stderr } = spawnSync(command, { cwd: app, shell: true, env: { PATH }, encoding: "utf8" });
  return status === 0 ? "ok" : stdout + stderr;
}

test("on a fresh checkout the types check, and each misspelling fails", () => {
  expect(script("typecheck")).toBe("ok");
  const mistakes = [
    "Scene.write({ ambiant: [0, 0, 0], lights: [] })",
    "Scene.write({ ambient: [0, 0], lights: [] })",
    "Scene.write({ ambient: [0, 0, 0], lights: [{ position: [0, 0], colour: [0, 0, 0], reach: 1 }] })",
    "Scene.update(sceneBytes, { ambiant: [0, 0, 0] })",
    "Scene.read(sceneBytes).lights[0].colour",
    "floor.covers",
    "resources.scenes",
    "overrides.tile",
    "vertexBufferLayouts([discs.place], [{ attributes: ['centre'] }])",
  ];
  const main = readFileSync(join(app, "src/main.ts"), "utf8");
  writeFileSync(
    join(app, "src/mistakes.ts"),
    [main, ...mistakes.map((each) => `// @ts-expect-error\n${each};`)].join("\n"),
  );
  expect(script("typecheck")).toBe("ok");
});

test("its unit test passes", () => expect(script("test")).toBe("ok"));

test("it draws the same in development, and in production from each bundler", async () => {
  const bundlers = ["vite", "rollup", "esbuild", "webpack"];
  for (const name of bundlers) expect(script(`build:${name}`)).toBe("ok");
  const address = { host: "127.0.0.1", port: 0 };
  const development = await createServer({ root: app, logLevel: "silent", server: address });
  onTestFinished(() => development.close());
  await development.listen();
  const production = await preview({
    root: app,
    configFile: false,
    logLevel: "silent",
    appType: "mpa",
    preview: address,
  });
  onTestFinished(() => production.close());
  const browser = await launchChromium({ webGpu: true });
  onTestFinished(() => browser.close());

  const pictures = [];
  for (const url of [
    development.resolvedUrls.local[0],
    ...bundlers.map((name) => `${production.resolvedUrls.local[0]}${name}/`),
  ]) {
    const script = 'addEventListener("drawn", ({ target }) => { window.picture = target.toDataURL(); })';
    const { page, complaints } = await visit(browser, url, {}, script);
    await expect
      .poll(async () => complaints[0] ?? (await page.evaluate("typeof picture")), { timeout: 30_000 })
      .toBe("string");
    pictures.push(Buffer.from((await page.evaluate("picture")).split(",")[1], "base64"));
    await page.context().close();
  }
  expect(new Set(pictures.map((png) => createHash("sha256").update(png).digest("hex"))).size).toBe(1);
  const { data } = (await import("fast-png")).decode(pictures[0]);
  const [red, green] = data.subarray(4 * (102 * 256 + 83));
  expect(red, "the red disc").toBeGreaterThan(2 * green + 50);
}, 180_000);
