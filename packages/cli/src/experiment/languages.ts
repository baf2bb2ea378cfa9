/** The languages of an experiment: the standard ones, and those in the user's own files. */

import { isPass } from "@nanoshade/pipeline";
import { type AnyLanguage, isLanguage } from "@nanoshade/routes";
import { oneOf, type Terminal, UsageError } from "../command.ts";
import { displayName, readBytes, textOf } from "../files.ts";
import { importOwn } from "../own-module.ts";
import { FORMATS, type Format, formatOf, type InputFile, languageOfFormat, readShader } from "../shaders.ts";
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

const hasExtension = (path: string, { extensions = [] }: AnyLanguage): boolean =>
  extensions.some((extension) => path.toLowerCase().endsWith(extension.toLowerCase()));

/** The language that the name of a file shows. */
export function languageOfPath(path: string, own: readonly AnyLanguage[]): AnyLanguage | undefined {
  const format = formatOf(path);
  return own.find((language) => hasExtension(path, language)) ?? (format && languageOfFormat(format));
}

async function readText(path: string, language: AnyLanguage, terminal: Terminal): Promise<InputFile> {
  const source = textOf(await readBytes(path, terminal), path);
  return { name: displayName(path), language, source, shader: () => source };
}

/** Reads each file in the language that `--from` names, or else in the one that it shows. */
export async function readInputs(
  paths: readonly string[],
  from: string | undefined,
  own: readonly AnyLanguage[],
  terminal: Terminal,
): Promise<InputFile[]> {
  const named = oneOf("from", from, [...FORMATS, ...own.map(({ id }) => id)]);
  const files: InputFile[] = [];
  for (const path of paths) {
    const language = own.find((each) => (named ? each.id === named : hasExtension(path, each)));
    files.push(
      await (language ? readText(path, language, terminal) : readShader(path, named as Format | undefined, terminal)),
    );
  }
  return files;
}
