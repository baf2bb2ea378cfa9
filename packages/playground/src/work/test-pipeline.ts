import { CompositionError, type Language, pipelineOf } from "@nanoshade/pipeline";
import {
  CheckFailure,
  type CheckOptions,
  type CheckReport,
  checkPass,
  listedPrograms,
  type Progress,
} from "@nanoshade/testing";
import type { Setup } from "../state.ts";
import { passesOf } from "./catalogue.ts";
import { FURTHER_LANGUAGES, languageOf, optionsOf, problemsOf, programOf } from "./languages.ts";

export type Verdict =
  | { readonly report: CheckReport }
  | {
      readonly message: string;
      readonly counterexample?: { readonly source: string; readonly language: string };
    };

const PROGRAMS = 200;
const LISTED_RUNS = 20;

/** The shader, unless it has errors, which the editor shows. A language with no generator is tried on that alone. */
function programsFor(setup: Setup): CheckOptions {
  const language = languageOf(setup);
  const shaders = problemsOf(setup).some(({ severity }) => severity === "error") ? [] : [programOf(setup)];
  if (!FURTHER_LANGUAGES.includes(language)) return { examples: shaders };
  if (shaders.length === 0)
    throw new CompositionError(`${language.name} is checked on the shader itself, which has errors`);
  return {
    programs: listedPrograms(language as Language<unknown>, shaders),
    options: optionsOf(setup),
    runs: LISTED_RUNS,
  };
}

/** Property-tests the pipeline. Each `round` tries other programs. */
export function testPipeline(
  { round, ...setup }: Setup & { round: number },
  onProgress: (progress: Progress) => void,
): Verdict {
  try {
    const options = {
      seed: round * PROGRAMS,
      runs: PROGRAMS,
      onProgress,
      languages: FURTHER_LANGUAGES,
      ...programsFor(setup),
    };
    const pipeline = pipelineOf(passesOf(setup));
    if (FURTHER_LANGUAGES.some(({ name }) => name === pipeline.to.name))
      return { message: `a pipeline that ends in ${pipeline.to.name} cannot be checked here` };
    // A translation may rightly refuse what the other language cannot say.
    const mayRefuse = !languageOf(setup).frontEnd?.isStrict;
    return { report: checkPass(pipeline, { ...options, mayRefuse }) };
  } catch (error) {
    if (error instanceof CompositionError) return { message: error.message };
    if (!(error instanceof CheckFailure)) throw error;
    const { message, shader: source } = error;
    const language = source?.startsWith("; SPIR-V") ? "SPIR-V" : setup.language === "SPIR-V" ? "WGSL" : setup.language;
    return {
      message: message.replace(/\s*(It was shrunk from|Replay it with) .*$/, ""),
      counterexample: source ? { source, language } : undefined,
    };
  }
}
