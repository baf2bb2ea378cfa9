/** Routes for generated programs and generated inputs. A case is a seed, so its program is made in the worker. */

import { passes, wgslToSpirv } from "@nanoshade/compiler";
import { type Finished, type Interface, isBuffer, type Job, prepare } from "@nanoshade/interpreter";
import { type Language, pipeline } from "@nanoshade/pipeline";
import {
  CheckFailure,
  type CheckReport,
  type FloatTest,
  findDifference,
  generateJob,
  generateWgsl,
  INEXACT_OPERATIONS,
  makeIllTyped,
  type Palette,
  searchForFault,
} from "@nanoshade/testing";
import type { BoundBuffer } from "../../support/compute.ts";
import { inconclusive } from "../inconclusive.ts";
import { type Case, Failure, type Route } from "../suite.ts";
import type { Tools } from "../tools.ts";
import { compileToValidSpirv, compileToValidWgsl } from "./translate.ts";

export interface Seeded extends Case {
  readonly seed: number;
}

export interface EntryPointRun extends Seeded {
  readonly source: string;
  readonly entryPoint: string;
  readonly palette: Palette;
}

export const treeOf = (source: string) => pipeline(passes.parse, passes.typecheck).run(source).output;

async function dawnsError(source: string, tools: Tools): Promise<string | undefined> {
  const messages = await (await tools.dawnValidator()).validate(source);
  const error = messages.find(({ severity }) => severity === "error");
  return error && `${error.message}\n${source.split("\n")[error.line - 1]?.trim()}`;
}

async function expectAccepted(source: string, tools: Tools): Promise<void> {
  const error = await dawnsError(source, tools);
  if (error) throw new Failure(`Dawn rejects the generated program: ${error}`);
}

/** Dawn accepts the program, and both translations of it are valid. */
export const isValidEverywhere: Route<Seeded> = async ({ seed }, tools) => {
  const source = generateWgsl(seed);
  await expectAccepted(source, tools);
  await compileToValidSpirv(source, tools);
  await compileToValidWgsl(source, tools);
};

export const mutantIsRejected: Route<Seeded> = async ({ seed }, tools) => {
  const mutant = makeIllTyped(generateWgsl(seed), seed);
  if (!mutant) throw inconclusive("the program has no place for a mistake");
  if (!(await dawnsError(mutant.source, tools))) throw new Failure(`Dawn accepts ${mutant.mistake}`);
  const diagnostics = (await tools.compiler()).check(mutant.source);
  if (!diagnostics.some(({ severity }) => severity === "error")) throw new Failure(`we accept ${mutant.mistake}`);
};

/** Only the buffer of inexact results is an array of f32 arrays of this length. Our own result is rounded once. */
function isAccurate(entry: Interface): FloatTest {
  const inexact = entry.resources.filter((resource) => {
    const layout = resource.kind === "buffer" ? resource.layout : undefined;
    const row = layout?.kind === "array" && layout.element.kind === "array" ? layout.element : layout;
    return row?.kind === "array" && row.count === INEXACT_OPERATIONS.length && row.stride === 4;
  });
  return (ours, theirs, { name, offset }) => {
    // WGSL leaves the sign of a zero open.
    if (ours === theirs || !inexact.some((resource) => resource.name === name)) return ours === theirs;
    const { ulps, absolute } = INEXACT_OPERATIONS[(offset / 4) % INEXACT_OPERATIONS.length];
    return Math.abs(ours - theirs) <= absolute + (ulps + 0.5) * 2 ** -23 * Math.abs(ours);
  };
}

function buffersOf({ resources }: Interface, { bindings = [] }: Job): BoundBuffer[] {
  return resources.flatMap((resource, i) => {
    const binding = bindings[i];
    return resource.kind === "buffer" && isBuffer(binding)
      ? [{ ...binding, usage: resource.space, data: binding.data as Uint8Array }]
      : [];
  });
}

/** Dawn accepts a portable compute program, and our SPIR-V on lavapipe gives what the Tree interpreter does. */
export const agreesWithLavapipe: Route<Seeded> = async ({ seed }, tools) => {
  const source = generateWgsl(seed, { portable: true, weights: { vertex: 0, fragment: 0 } });
  await expectAccepted(source, tools);
  const tree = treeOf(source);
  const prepared = prepare(tree);
  let open: string | undefined;
  for (const { name: entryPoint } of prepared.entryPoints) {
    const entry = prepared.interfaceOf(entryPoint);
    const job = generateJob(tree, entry, seed, "exact");
    const ours = prepared.run({ ...job, detectRaces: true, fuel: 10_000_000 });
    if (ours.status !== "finished") throw new Failure(`the interpreter did not finish: ${ours.message}`);
    const words = await compileToValidSpirv(source, tools, { entryPoint, constants: job.constants });
    const buffers = buffersOf(entry, job);
    const results = tools
      .vulkan()
      .run({ entryPoint, words, buffers, workgroups: job.workgroups as [number, number, number] });
    const theirs: Finished = { ...ours, buffers: buffers.map((buffer, i) => ({ ...buffer, data: results[i] })) };
    const difference = findDifference(entry, ours, theirs, isAccurate(entry));
    // Our SPIR-V clamps an index as the interpreter does, so even a run that goes out of bounds must agree.
    const isOpen = ours.reports.some(({ kind }) => kind !== "out-of-bounds");
    if (difference && !isOpen) throw new Failure("lavapipe gives another result", difference);
    open ??= ours.reports[0]?.kind;
  }
  if (open) throw inconclusive(`the specification leaves the run open (${open})`);
};

/** The source in the Tree interpreter, and our SPIR-V in the SPIR-V interpreter, on one generated input. */
export const interpretersAgree: Route<EntryPointRun> = async ({ source, entryPoint, seed, palette }, tools) => {
  const programs = {
    language: wgslToSpirv.from as Language<unknown>,
    palettes: [palette],
    generate: () => ({ program: source }),
  };
  const options = { ...tools.spirvOptions, entryPoint };
  let report: CheckReport;
  try {
    report = searchForFault(wgslToSpirv, {
      programs,
      options,
      seed,
      runs: 1,
      inputs: 1,
      fuel: 20_000_000,
      shrinks: 0,
      mayRefuse: true,
    });
  } catch (error) {
    if (!(error instanceof CheckFailure)) throw error;
    throw new Failure(error.message.split("\n", 1)[0], error.message);
  }
  if (report.agreed === 0) throw inconclusive(Object.keys(report.reasons).join("; "));
};
