import { countOf, type Html, html } from "@nanoshade/views";
import { type Setup, setupKey } from "../state.ts";
import type { Pictures } from "../work/picture.ts";
import { Background } from "./background.ts";
import { byId, fill } from "./dom.ts";

function comparison({ before, after, sameInputs }: Pictures): Html {
  if (typeof after === "string") return html`<p class="problem">The pipeline's output cannot be drawn: ${after}</p>`;
  const [a, b] = [before, after].map(({ buffer }) => new Uint32Array(buffer));
  const count = a.reduce((sum, pixel, i) => sum + Number(pixel !== b[i]), 0);
  if (count === 0) return html`<p class="plus">The two pictures are the same.</p>`;
  const excuse = sameInputs ? "" : " The pipeline moved or added a binding, so they were not given the same data.";
  return html`<p class="minus">They differ in ${countOf(count, "pixel")}.${excuse}</p>`;
}

export class PicturePanel {
  private readonly panel = byId("picture");
  private readonly background = new Background(150);
  private key: string | undefined;

  async show(setup: Setup): Promise<void> {
    if (this.key === setupKey(setup)) return;
    if (this.key === undefined) fill(this.panel, html`<p class="note">Drawing…</p>`);
    this.key = setupKey(setup);
    this.panel.ariaBusy = "true";
    const refusal = await this.background
      .call("picture", setup, (pictures) => this.paint(pictures))
      .catch((error: Error) => error.message);
    if (refusal !== undefined) fill(this.panel, html`<p class="note">There is nothing to draw: ${refusal}.</p>`);
    this.panel.ariaBusy = "false";
  }

  hide(): void {
    if (this.panel.ariaBusy !== "true") return;
    this.background.stop();
    this.key = undefined;
  }

  private paint(pictures: Pictures): void {
    const { side, entryPoint, before, after } = pictures;
    const figure = (title: string): Html =>
      html`<figure><canvas width="${side}" height="${side}" role="img" aria-label="${title}"></canvas><figcaption>${title}</figcaption></figure>`;
    fill(
      this.panel,
      html`<div class="pictures">${figure("As written")}${typeof after !== "string" && figure("After the passes")}</div>${comparison(pictures)}<p class="note"><code>${entryPoint}</code>, run by the interpreter at ${side} × ${side} pixels. A vector input goes from (0, 0) at the top left to (1, 1). A vector with <code>resolution</code> or <code>size</code> in its name holds the size, a number with <code>time</code> in its name is 1, a texture is a checkerboard, and other data is generated.</p>`,
    );
    for (const [i, canvas] of this.panel.querySelectorAll("canvas").entries())
      canvas.getContext("2d")?.putImageData(new ImageData([before, after][i] as typeof before, side), 0, 0);
  }
}
