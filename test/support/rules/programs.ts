/** The programs that keep their rules, for `checkPass`. */

import type { ProgramSource } from "@nanoshade/testing";
import { wgslLanguage } from "@nanoshade/wgsl";
import { instancesOf, type Rules } from "./notation.ts";

/** In `runs` seeds from 0, each hole is filled in each way. Later seeds make other choices. */
export function lawfulPrograms(family: Rules): { programs: ProgramSource<string>; runs: number } {
  const { length } = family.paragraphs;
  const inRound = (round: number): string[] =>
    family.paragraphs.flatMap((_, i) =>
      instancesOf(family, round * length + i).flatMap(({ text, verdicts }) => (verdicts ? [] : text)),
    );
  const runs = inRound(0).length;
  const generate = (seed: number) => ({ program: inRound(Math.floor(seed / runs))[seed % runs] });
  return { programs: { language: wgslLanguage, palettes: ["mild"], generate }, runs };
}
