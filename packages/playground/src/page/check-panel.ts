import { countOf, type Html, html } from "@nanoshade/views";
import { type Setup, setupKey } from "../state.ts";
import type { Verdict } from "../work/test-pipeline.ts";
import { Background } from "./background.ts";
import { byId, delegate, fill } from "./dom.ts";

function verdictView(verdict: Verdict, canOpen: boolean): Html {
  if ("message" in verdict) {
    const [headline, ...details] = verdict.message.split("\n\n");
    const open = canOpen && html`<p><button type="button">Open the counterexample in the editor</button></p>`;
    return html`<p class="problem">${headline}</p>${open}<pre tabindex="0">${details.join("\n\n")}</pre>`;
  }
  const { programs, sites, shapes, agreed, inconclusive, reasons } = verdict.report;
  const why = Object.entries(reasons).map(([reason, count]) => html`<li>${count}: ${reason}</li>`);
  return html`<p class="plus">No fault found: ${countOf(agreed, "run")} of ${countOf(programs, "program")} agreed, at ${countOf(sites, "site")} of ${countOf(shapes, "shape")}.</p>${inconclusive > 0 && html`<p class="note">${countOf(inconclusive, "run")} showed nothing:</p><ul class="note">${why}</ul>`}`;
}

export class CheckPanel {
  private readonly button = byId("run-check");
  private readonly progress = byId<HTMLProgressElement>("progress");
  private readonly result = byId("verdict");
  private readonly background = new Background(0);
  /** What is being tested, or was last, and how often it has passed. */
  private tested: { readonly key: string; round: number } | undefined;
  private counterexample: string | undefined;

  constructor(setup: () => Setup, open: (source: string) => void) {
    this.button.addEventListener("click", () => (this.progress.hidden ? this.start(setup()) : this.stop()));
    delegate(this.result, "click", "button", () => open(this.counterexample as string));
    this.stop();
  }

  /** A verdict is only about the shader and the passes that it was reached with. */
  follow(setup: Setup): void {
    if (!this.tested || this.tested.key === setupKey(setup)) return;
    this.tested = undefined;
    this.stop();
    fill(this.result, html``);
  }

  private stop(): void {
    this.background.stop();
    this.progress.hidden = true;
    this.button.textContent = this.tested?.round ? "Test more programs" : "Property-test the pipeline";
  }

  private async start(setup: Setup): Promise<void> {
    const { progress } = this;
    this.tested ??= { key: setupKey(setup), round: 0 };
    progress.hidden = false;
    progress.removeAttribute("value");
    this.button.textContent = "Stop";
    fill(this.result, html``);
    const verdict: Verdict = await this.background
      .call("testPipeline", { ...setup, round: this.tested.round }, ({ done, total }) => {
        progress.value = done / total;
      })
      .catch(({ message }: Error) => ({ message }));
    const found = "message" in verdict ? verdict.counterexample : undefined;
    this.counterexample = found?.language === setup.language ? found.source : undefined;
    if ("report" in verdict) this.tested.round++;
    fill(this.result, verdictView(verdict, this.counterexample !== undefined));
    this.stop();
  }
}
