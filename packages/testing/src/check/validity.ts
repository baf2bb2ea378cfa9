/** A shader that was valid stays valid, unless a pass has declared what it would otherwise be rejected for. */

import { passes } from "@nanoshade/compiler";
import type { Job, Program } from "@nanoshade/interpreter";
import { EXTENSION_FACTS, type Tree, treeLanguage, type VALIDITY_FACTS } from "@nanoshade/ir";
import { CompileError, type Diagnostic, factNamed, pipeline } from "@nanoshade/pipeline";
import { verifyStructure } from "@nanoshade/spirv-format";
import { printTree } from "@nanoshade/wgsl";
import type { Fault, Step } from "./contract.ts";

const typed = pipeline(passes.parse, passes.typecheck);
const uniform = pipeline(passes.checkUniformity);
const specialized = pipeline(passes.selectEntryPoint, passes.substituteOverrides);

type Specialization = Pick<Job, "entryPoint" | "constants">;

const isTree = (program: unknown): program is Tree => (program as Tree | undefined)?.language === "tree";

const stopsWgsl = (fact: string, tree: Tree): boolean | undefined =>
  factNamed(passes.emitWgsl, treeLanguage, fact)?.holds(tree);

/** A builtin that has only a kernel cannot be printed as WGSL, but what it is lowered to must be valid. */
const isExtension = (fact: string): boolean => (EXTENSION_FACTS as readonly string[]).includes(fact);

function attempt<Result>(work: () => Result): Result | CompileError {
  try {
    return work();
  } catch (error) {
    if (error instanceof CompileError) return error;
    throw error;
  }
}

/** A Tree as a WGSL compiler would see it, once it has been printed. */
class Printed {
  readonly text: string;
  private readonly reread: Tree | CompileError;

  constructor(tree: Tree) {
    this.text = printTree(tree).text;
    this.reread = attempt(() => typed.run(this.text, {}).output);
  }

  /** From creating a module, or else, with `pipeline`, from creating that. */
  problem(pipeline?: Specialization): Diagnostic | undefined {
    const { reread } = this;
    if (reread instanceof CompileError) return firstError(reread);
    if (!pipeline) return firstError(attempt(() => uniform.run(reread, {})));
    const keys = reread.overrides.map(({ id, name }) => `${id ?? name}`);
    const constants = Object.fromEntries(
      Object.entries(pipeline.constants ?? {}).filter(([key]) => keys.includes(key)),
    );
    const problem = firstError(attempt(() => specialized.run(reread, { entryPoint: pipeline.entryPoint, constants })));
    // A job that does not fit is a change of interface, which is judged apart.
    return problem?.code === "entry-point" || problem?.code === "override" ? undefined : problem;
  }
}

const firstError = (outcome: unknown): Diagnostic | undefined =>
  outcome instanceof CompileError ? outcome.diagnostics.find(({ severity }) => severity === "error") : undefined;

/** The fact with which a pass may leave a shader that is rejected with this code. */
const factFor = ({ code }: Diagnostic): keyof typeof VALIDITY_FACTS | undefined =>
  code.endsWith("uniformity") ? "unproven-uniformity" : code === "entry-point" ? "unchecked-stage" : undefined;

/** Judges the last of some steps. It prints and checks their output once, however many pipelines are made of it. */
export class Validity {
  private readonly before: Program | undefined;
  private readonly steps: readonly Step[];
  private readonly declared: ReadonlySet<string>;
  private readonly printed = new Map<Tree, Printed | undefined>();

  constructor(before: Program | undefined, steps: readonly Step[]) {
    this.before = before;
    this.steps = steps;
    this.declared = new Set(steps.flatMap(({ pass }) => pass.introduces));
  }

  ofModule(after: Program | undefined): Fault | undefined {
    if (after instanceof Uint32Array) return this.ofSpirv(after);
    // Text has been checked on its way to being run.
    return this.steps.at(-1)?.pass.to.name === "Tree" && isTree(after) ? this.ofTree(after) : undefined;
  }

  ofPipeline(after: Program | undefined, job: Job): Fault | undefined {
    return isTree(after) && after.overrides.length > 0 ? this.ofTree(after, job) : undefined;
  }

  private ofSpirv(after: Uint32Array): Fault | undefined {
    const { before } = this;
    const problem = structuralProblem(after);
    if (!problem || (before instanceof Uint32Array && structuralProblem(before))) return undefined;
    const step = this.steps.at(-1) as Step;
    return { kind: "validity", pass: step.pass.name, message: `makes a valid shader invalid: ${problem}`, step };
  }

  /** Nothing for a Tree that is known not to be WGSL. */
  private print(tree: Tree): Printed | undefined {
    if (!this.printed.has(tree)) {
      const isForeign = passes.emitWgsl.requires.some(
        (fact) => (this.declared.has(fact) || isExtension(fact)) && stopsWgsl(fact, tree),
      );
      this.printed.set(tree, isForeign ? undefined : new Printed(tree));
    }
    return this.printed.get(tree);
  }

  private ofTree(after: Tree, pipeline?: Specialization): Fault | undefined {
    const { before, steps } = this;
    if (!isTree(before) || !this.isWgsl(before)) return undefined;
    const printed = this.print(after);
    const problem = printed?.problem(pipeline);
    if (!printed || !problem || this.declared.has(factFor(problem) ?? "")) return undefined;
    if (this.print(before)?.problem() || (pipeline && this.print(before)?.problem(pipeline))) return undefined;
    const hasProblem = ({ output }: Step): boolean =>
      isTree(output) && this.print(output)?.problem(pipeline)?.code === problem.code;
    const step = steps.find(hasProblem) ?? (steps.at(-1) as Step);
    const line = printed.text.split("\n")[problem.line - 1]?.trim();
    const when = pipeline
      ? ` when a pipeline is created with the constants ${JSON.stringify(pipeline.constants ?? {})}`
      : "";
    const fact = factFor(problem) ?? passes.emitWgsl.requires.find((name) => stopsWgsl(name, after));
    const remedy = fact ? `. If that is meant, add '${fact}' to its 'introduces'` : "";
    const message = `makes a valid shader invalid${when}: ${problem.message}${line ? `, in \`${line}\`` : ""}${remedy}`;
    return { kind: "validity", pass: step.pass.name, message, step };
  }

  private isWgsl(tree: Tree): boolean {
    return !passes.emitWgsl.requires.some((fact) => !isExtension(fact) && stopsWgsl(fact, tree));
  }
}

function structuralProblem(words: Uint32Array): string | undefined {
  return firstError(attempt(() => verifyStructure(words)))?.message;
}
