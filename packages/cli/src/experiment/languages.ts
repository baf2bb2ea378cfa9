/** The languages in the user's own files. */

import { isPass } from "@nanoshade/pipeline";
import { type AnyLanguage, isLanguage } from "@nanoshade/routes";
import { UsageError } from "../command.ts";
import { importOwn } from "../own-module.ts";
import { requireSameCopy } from "./catalogue.ts";

/** Every language that these files export. */
export async function importLanguages(paths: readonly string[]): Promise<AnyLanguage[]> {
  const languages: AnyLanguage[] = [];
  for (const path of paths) {
    const exported = Object.values(await importOwn(path)).filter(isLanguage);
    if (exported.length === 0) throw new UsageError(`${path} exports no language`);
    for (const { frontEnd, backEnd } of exported) {
      for (const pass of [frontEnd?.read, backEnd?.write].filter(isPass)) requireSameCopy(pass, path);
    }
    languages.push(...exported);
  }
  return [...new Set(languages)];
}
