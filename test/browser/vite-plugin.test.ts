/** The plugin in Vite's dev server, with a browser watching while the shader is edited. */
import { writeFileSync } from "node:fs";
import nanoshade from "nanoshade/vite";
import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../support/terminal.ts";
import { launchChromium, visit } from "./chromium.ts";

const shader = (size) => `// A kernel.\n@compute @workgroup_size(${size})\nfn main() {}\n`;

const MAIN = `import * as first from "./a.wgsl";
let updates = 0;
const show = (shader) => {
  if (!shader) return;
  document.querySelector("pre").textContent = shader.default;
  document.querySelector("p").textContent = shader.reflection.entryPoints[0].workgroupSize[0] + " after " + updates++;
};
show(first);
import.meta.hot.accept("./a.wgsl", show);`;

const PAGE = { "index.html": '<p></p><pre></pre><script type="module" src="./main.js"></script>', "main.js": MAIN };

async function served(path) {
  const server = await createServer({
    root: path(),
    configFile: false,
    logLevel: "silent",
    plugins: [nanoshade()],
    // By default the watcher drops a change that follows another within 50 ms, as these edits can.
    server: { host: "127.0.0.1", port: 0, watch: { awaitWriteFinish: { stabilityThreshold: 100, pollInterval: 20 } } },
  });
  onTestFinished(() => server.close());
  await server.listen();
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  return { server, ...(await visit(browser, server.resolvedUrls.local[0])) };
}

test("an edit arrives without a reload, and a mistake shows in the overlay at its line until it is mended", async () => {
  const path = folderWith({ ...PAGE, "a.wgsl": shader(8) });
  const { server, page } = await served(path);

  await page.getByText("8 after 0").waitFor();
  expect(await page.locator("body > pre").textContent()).toBe(shader(8));
  await expect.poll(() => server.ws.clients.size, { timeout: 30_000 }).toBe(1);
  writeFileSync(path("a.wgsl"), shader(16));
  await page.getByText("16 after 1").waitFor();

  writeFileSync(path("a.wgsl"), shader("size"));
  const overlay = page.locator("vite-error-overlay");
  expect(await overlay.locator(".message-body").innerText()).toContain("size");
  expect(await overlay.locator(".file").innerText()).toMatch(/a\.wgsl:2:25$/);
  expect(await overlay.locator(".frame").innerText()).toContain("2 | @compute @workgroup_size(size)");

  writeFileSync(path("a.wgsl"), shader(32));
  await page.getByText("32 after 2").waitFor();
  expect(await overlay.count()).toBe(0);
});

test("an included file can be missing or wrong at first, and then hot-reloads the shaders that use it", async () => {
  const path = folderWith({ ...PAGE, "a.wgsl": `#include "./size.wgsl"\n${shader("SIZE")}` });
  const { server, page } = await served(path);
  const overlay = page.locator("vite-error-overlay");
  await overlay.getByText("cannot include").first().waitFor();

  writeFileSync(path("size.wgsl"), "\nconst SIZE = eight;");
  await overlay
    .getByText(/size\.wgsl:2:13$/)
    .first()
    .waitFor();
  writeFileSync(path("size.wgsl"), "const SIZE = 8;");
  await page.getByText("8 after 0").waitFor();
  await expect.poll(() => server.ws.clients.size, { timeout: 30_000 }).toBe(1);
  writeFileSync(path("size.wgsl"), "const SIZE = 16;");
  await page.getByText("16 after 1").waitFor();
});

test("a Worker and a pre-bundled dependency can import shaders", async () => {
  const path = folderWith({
    ...PAGE,
    "main.js": `import size from "kernels";
      new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => {
        document.querySelector("p").textContent = size + " and " + data;
      };`,
    "worker.js": 'import { entryPoints } from "./a.wgsl"; postMessage(entryPoints.main.workgroupSize[0]);',
    "a.wgsl": shader(8),
    "node_modules/kernels/package.json": '{ "name": "kernels", "type": "module", "main": "index.js" }',
    "node_modules/kernels/index.js":
      'import { entryPoints } from "./b.wgsl"; export default entryPoints.main.workgroupSize[0];',
    "node_modules/kernels/b.wgsl": shader(4),
  });
  const { server, page } = await served(path);
  await page.getByText("4 and 8").waitFor();
  expect(Object.keys(server.environments.client.depsOptimizer.metadata.optimized)).toEqual(["kernels"]);
});
