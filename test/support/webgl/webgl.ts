/** Chromium's WebGL, on SwiftShader, which needs no GPU. */
import { fileURLToPath } from "node:url";
import type { Browser, Page } from "playwright-core";
import { launchChromium } from "../../browser/chromium.ts";
import { BACKGROUND, type Introspection, type Picture, type Scene, SIZE, type Target } from "./scene.ts";

export interface Sources {
  readonly vertex: string;
  readonly fragment: string;
}

export class WebGl {
  private readonly browser: Browser;
  private readonly page: Page;

  private constructor(browser: Browser, page: Page) {
    this.browser = browser;
    this.page = page;
  }

  static async open(): Promise<WebGl> {
    const browser = await launchChromium({ webGl: true });
    const page = await browser.newPage();
    await page.addScriptTag({ path: fileURLToPath(new URL("page.js", import.meta.url)) });
    return new WebGl(browser, page);
  }

  /** Throws if WebGL refuses the program. */
  link({ vertex, fragment }: Sources): Promise<Introspection> {
    return this.page.evaluate(`link(${JSON.stringify({ vertex, fragment })})`);
  }

  /** Draws with the program that was linked last. */
  async draw(scene: Scene, targets: readonly Target[]): Promise<Picture> {
    const json = JSON.stringify({ scene, targets, size: SIZE, background: BACKGROUND });
    return JSON.parse(await this.page.evaluate(`draw(${JSON.stringify(json)})`));
  }

  close(): Promise<void> {
    return this.browser.close();
  }
}
