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

test("an edit arrives without a reload, and a mistake shows in the overlay at its line until it is mended", async () => {
  const path = folderWith({
    "index.html": '<p></p><pre></pre><script type="module" src="./main.js"></script>',
    "main.js": MAIN,
    "a.wgsl": shader(8),
  });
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
  const { page } = await visit(browser, server.resolvedUrls.local[0]);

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
