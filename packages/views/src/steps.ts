/** What each pass of a run did. */
import type { Diagram } from "@nanoshade/wgsl";
import { hunksBetween } from "./changes.ts";
import { diffView, listingView, tallyView } from "./code.ts";
import { type Html, html } from "./html.ts";
import type { Step } from "./recording.ts";
import { textOf } from "./size.ts";

export interface ChangeView {
  /** A few words: the lines added and removed, or the two languages. */
  readonly tally: Html;
  /** Left out if there is nothing to show. */
  readonly body: Html | undefined;
}

/** A diff, or between two languages, where there is nothing to compare, the whole output. */
export function changeView({ pass: { from, to }, input, output }: Pick<Step, "pass" | "input" | "output">): ChangeView {
  if (from.name !== to.name) return { tally: html`${from.name} → ${to.name}`, body: listingView(textOf(to, output)) };
  if (input === output) return { tally: html`no change`, body: undefined };
  const hunks = hunksBetween(textOf(from, input), textOf(to, output));
  if (hunks.length === 0) return { tally: html`no change in the listing`, body: undefined };
  return { tally: tallyView(hunks), body: diffView(hunks) };
}

/** Those with the most control flow come first. Among equals, callers do. */
export const inReadingOrder = (diagrams: readonly Diagram[]): Diagram[] =>
  diagrams.toReversed().sort((a, b) => b.blocks.length - a.blocks.length);
