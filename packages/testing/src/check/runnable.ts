import { passes } from "@nanoshade/compiler";
import { type Prepared, type Program, prepare } from "@nanoshade/interpreter";
import { type Language, pipelineOf } from "@nanoshade/pipeline";
import type { CheckOptions } from "./options.ts";

export interface Runnable {
  /** Left out if an interpreter of the user's own runs it. */
  readonly program: Program | undefined;
  readonly prepared: Prepared;
}

export const canRun = ({ name }: { readonly name: string }, own: CheckOptions["runnable"] = {}): boolean =>
  Object.hasOwn(own, name) || ["WGSL", "Syntax", "Tree", "Graph", "SPIR-V"].includes(name);

/** Readies a program of any language for running. Throws `CompileError` at text or Syntax that is not valid. */
export function runnable(language: Language<unknown>, given: unknown, own: CheckOptions["runnable"] = {}): Runnable {
  const { name } = language;
  let program = given as Program | Prepared;
  if (Object.hasOwn(own, name)) program = own[name](given as never);
  else if (name === "WGSL" || name === "Syntax") {
    const frontEnd = [passes.parse, passes.typecheck, passes.checkUniformity].slice(name === "WGSL" ? 0 : 1);
    program = pipelineOf<unknown, Program>(frontEnd).run(given).output;
  } else if (!canRun(language)) {
    throw new TypeError(`there is no interpreter for ${name}: say how to run it with the option 'runnable'`);
  }
  return "interfaceOf" in program ? { program: undefined, prepared: program } : { program, prepared: prepare(program) };
}
