import { check } from "@nanoshade/compiler";
import { CompileError, CompositionError, pipelineOf } from "@nanoshade/pipeline";
import { CheckFailure, type CheckReport, checkPass, type Progress } from "@nanoshade/testing";
import type { Setup, SourceLanguage } from "../state.ts";
import { passesOf, programOf } from "./catalogue.ts";

export type Verdict =
  | { readonly report: CheckReport }
  | {
      readonly message: string;
      readonly counterexample?: { readonly source: string; readonly language: SourceLanguage };
    };

const PROGRAMS = 200;

/** The shader, unless it has errors, which the editor shows. */
function examplesFrom(setup: Setup): (string | Uint32Array)[] {
  try {
    const program = programOf(setup);
    return check(program).some(({ severity }) => severity === "error") ? [] : [program];
  } catch (error) {
    if (error instanceof CompileError) return [];
    throw error;
  }
}

/** Property-tests the pipeline. Each `round` tries other programs. */
export function testPipeline(
  { round, ...setup }: Setup & { round: number },
  onProgress: (progress: Progress) => void,
): Verdict {
  try {
    const options = { examples: examplesFrom(setup), seed: round * PROGRAMS, runs: PROGRAMS, onProgress };
    // A translation may rightly refuse what the other language cannot say.
    return { report: checkPass(pipelineOf(passesOf(setup)), { ...options, mayRefuse: setup.language === "SPIR-V" }) };
  } catch (error) {
    if (error instanceof CompositionError) return { message: error.message };
    if (!(error instanceof CheckFailure)) throw error;
    const { message, shader: source } = error;
    const language = source?.startsWith("; SPIR-V") ? "SPIR-V" : "WGSL";
    return {
      message: message.replace(/\s*(It was shrunk from|Replay it with) .*$/, ""),
      counterexample: source ? { source, language } : undefined,
    };
  }
}
