import { graphLanguage, treeLanguage } from "@nanoshade/ir";
import { isPass, type KeysOf, type Language, requireKnownKeys } from "@nanoshade/pipeline";
import type { CompileResult, FrontEnd, LanguageDefinition, ShaderLanguage, Writing } from "./language.ts";

const DEFINITION_KEYS: KeysOf<LanguageDefinition<never, never, never>> = {
  programs: true,
  extensions: true,
  stageExtensions: true,
  frontEnd: true,
  backEnd: true,
  options: true,
  runnable: true,
};

const FRONT_END_KEYS: KeysOf<FrontEnd<never>> = {
  read: true,
  readStages: true,
  lower: true,
  input: true,
  isStrict: true,
  setsConstants: true,
  result: true,
};

const WRITING_KEYS: KeysOf<Writing<never>> = {
  fromGraph: true,
  legalize: true,
  optimize: true,
  lower: true,
  write: true,
  minify: true,
};

const IRS = [treeLanguage.name, graphLanguage.name];

function requirePass(pass: unknown, role: string, from: readonly string[], to: readonly string[]): void {
  if (isPass(pass) && from.includes(pass.from.name) && to.includes(pass.to.name)) return;
  const given = isPass(pass) ? `goes from ${pass.from.name} to ${pass.to.name}` : "is no pass";
  throw new TypeError(`'${role}' must go from ${from.join(" or ")} to ${to.join(" or ")}, but ${given}`);
}

/** Makes a language of the passes that read it, those that write it, or both. */
export function defineLanguage<Source, Options = unknown, Result = CompileResult<Source>, Findings = unknown>(
  definition: LanguageDefinition<Source, Options, Result, Findings>,
): ShaderLanguage<Source, Options, Result, Findings> {
  requireKnownKeys(definition, DEFINITION_KEYS, "defineLanguage");
  const { programs, ...rest } = definition;
  const { frontEnd, backEnd } = rest;
  if (typeof programs?.name !== "string")
    throw new TypeError("a language needs 'programs', such as textLanguage(name) gives");
  if (!frontEnd && !backEnd) throw new TypeError(`${programs.name} needs a 'frontEnd', a 'backEnd' or both`);
  if (frontEnd) {
    requireKnownKeys(frontEnd, FRONT_END_KEYS, "a front end", "field");
    requirePass(frontEnd.read, "read", [programs.name], IRS);
  }
  if (backEnd) {
    requireKnownKeys(backEnd, { ...WRITING_KEYS, linked: true, result: true }, "a back end", "field");
    requireKnownKeys(backEnd.linked ?? {}, WRITING_KEYS, "'linked'", "field");
    requirePass(backEnd.write, "write", IRS, [programs.name]);
  }
  return { ...programs, ...rest, id: programs.name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") };
}

/** The programs of a language that is written as text. Diagnostics of the passes that read it get lines and columns. */
export const textLanguage = (name: string): Language<string> => ({
  name,
  facts: {},
  print: (text) => text,
  source: (text) => text,
});
