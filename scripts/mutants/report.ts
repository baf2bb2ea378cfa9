import { formatTable, percent } from "../../test/support/command.ts";
import { changesBehaviour, EFFECTS, type Effect } from "./effect.ts";
import type { Mutant } from "./sample.ts";

export interface Result extends Omit<Mutant, "id"> {
  /** How a property test failed, if one did. */
  readonly killedBy?: string;
  /** How many property test files reach it, and how many of those there was time for. */
  readonly reaching: number;
  readonly tried: number;
  /** For a survivor: what it does to outputs, and how an example test failed, if one did. */
  readonly effect?: Effect;
  readonly example?: string;
}

const code = (text: string): string => `\`\` ${text.replace(/\s+/g, " ").slice(0, 160)} \`\``;

const rankOf = ({ effect }: Result): number => (effect ? EFFECTS.indexOf(effect.kind) : -1);

function entryOf({ key, file, line, original, replacement, reaching, tried, effect, example }: Result): string {
  return [
    `### ${file}:${line} (${key})\n`,
    `- ${code(original)} became ${code(replacement)}.`,
    `- Property test files that reach it: ${reaching}, of which ${tried} were run.`,
    `- Effect, \`${effect?.kind}\`: ${effect?.detail}.`,
    example ? `- An example test fails: ${example}` : "- No example test fails.",
  ].join("\n");
}

export function summaryOf(results: readonly Result[]): string {
  const survivors = results.filter(({ killedBy }) => !killedBy);
  const killed = results.length - survivors.length;
  const isHarmful = ({ effect }: Result): boolean => effect !== undefined && changesBehaviour(effect);
  const harmful = survivors.filter(isHarmful).length;
  const suspect = survivors.filter((result) => isHarmful(result) || result.example).length;
  const rows = EFFECTS.map((kind) => {
    const some = survivors.filter(({ effect }) => effect?.kind === kind);
    return [kind, some.length, some.filter(({ example }) => example).length];
  });
  const share = (missed: number): string => (killed + missed > 0 ? percent(killed, killed + missed) : "none");
  return [
    `The property tests killed ${killed} of ${results.length} mutants. That is ${share(harmful)} of those seen to change behaviour,`,
    `and ${share(suspect)} if each survivor that fails an example test counts as one.`,
    "Both figures are too high unless the other survivors are harmless, so read each.\n",
    formatTable([["effect of a survivor", "survivors", "failing an example test"], ...rows]),
  ].join("\n");
}

export function markdownOf(results: readonly Result[]): string {
  const survivors = results.filter(({ killedBy }) => !killedBy).sort((a, b) => rankOf(a) - rankOf(b));
  return `${["# Mutants", summaryOf(results), "## Survivors", ...survivors.map(entryOf)].join("\n\n")}\n`;
}
