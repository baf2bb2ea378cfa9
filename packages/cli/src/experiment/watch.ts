import type { TraceStep } from "@nanoshade/pipeline";
import { structuredPatch } from "diff";

export const heading = (text: string): string => `==== ${text} ====\n`;

export const printed = ({ pass, output }: TraceStep): string => pass.to.print(output);

/** What a pass changed, as a unified diff. Between two languages there is nothing to compare. */
export function diffOf(step: TraceStep): string {
  const { pass, input, output } = step;
  if (pass.from.name !== pass.to.name) return heading(`${pass.name}: ${pass.from.name} -> ${pass.to.name}`);
  const hunks =
    input === output ? [] : structuredPatch("", "", pass.to.print(input), printed(step), "", "", { context: 2 }).hunks;
  if (hunks.length === 0)
    return heading(`${pass.name}: ${input === output ? "no change" : "no change in the printed program"}`);
  return (
    heading(pass.name) +
    hunks.map(({ oldStart, newStart, lines }) => `@@ -${oldStart} +${newStart} @@\n${lines.join("\n")}\n`).join("")
  );
}

export function timeTable(steps: readonly Pick<TraceStep, "pass" | "milliseconds">[]): string {
  const total = steps.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  const width = Math.max(5, ...steps.map(({ pass }) => pass.name.length));
  const row = (name: string, milliseconds: number): string =>
    `${name.padEnd(width)} ${milliseconds.toFixed(3).padStart(10)} ms ${((100 * milliseconds) / total).toFixed(1).padStart(6)}%\n`;
  return steps.map(({ pass, milliseconds }) => row(pass.name, milliseconds)).join("") + row("total", total);
}
