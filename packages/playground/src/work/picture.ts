/** Draws a fragment shader in the interpreter, as it was written and as the pipeline leaves it. */
import { draw, readPorted } from "@nanoshade/compiler";
import {
  type Binding,
  type Interface,
  isBuffer,
  type Job,
  type Layout,
  type Program,
  prepare,
  type Resource,
  RunError,
} from "@nanoshade/interpreter";
import { CompileError, CompositionError, PassError, pipelineOf } from "@nanoshade/pipeline";
import { completed, mildJob, runnableOf } from "@nanoshade/views";
import type { Setup } from "../state.ts";
import { passesOf } from "./catalogue.ts";
import { FURTHER_LANGUAGES, optionsOf, programOf } from "./languages.ts";

export interface Pictures {
  readonly side: number;
  readonly entryPoint: string;
  /** Four bytes a pixel. */
  readonly before: Uint8ClampedArray<ArrayBuffer>;
  /** The same, or why there are none. */
  readonly after: Uint8ClampedArray<ArrayBuffer> | string;
  /** False if the pipeline moved or added a resource, which then holds other data. */
  readonly sameInputs: boolean;
}

/** Each is drawn while the one before it is on show. */
const SIDES = [32, 64, 128, 256];
/** A finer picture is not started after one that took this long. */
const PATIENCE_MILLISECONDS = 2500;
const FUEL_PER_PIXEL = 100_000;
const CHECKS = 8;

function fillKnown(view: DataView, layout: Layout, offset: number, name: string, side: number): void {
  const set = (at: number, value: number): void => view.setFloat32(offset + at, value, true);
  const isFloat = (part: Layout): boolean => part.kind === "scalar" && part.scalar === "f32";
  if (layout.kind === "struct") {
    for (const member of layout.members) fillKnown(view, member.layout, offset + member.offset, member.name, side);
  } else if (layout.kind === "scalar") {
    if (isFloat(layout) && /time/i.test(name)) set(0, 1);
  } else if (isFloat(layout.element) && layout.count >= 2 && /resolution|size/i.test(name)) {
    for (const axis of [0, 1]) set(axis * layout.stride, side);
  }
}

function checkerboard(): Float32Array {
  const texels = Array.from({ length: CHECKS * CHECKS }, (_, i) => {
    const [x, y] = [i % CHECKS, Math.floor(i / CHECKS)];
    return (x + y) % 2 === 0 ? [0.95, 0.95, 0.9, 1] : [x / CHECKS, 0.3, y / CHECKS, 1];
  });
  return new Float32Array(texels.flat());
}

/** Puts what a picture is likely to need in place of generated data. */
function pictorial(binding: Binding, resource: Resource, side: number): Binding {
  const { group, element } = binding;
  const slot = { group, binding: binding.binding, element };
  if (resource.kind === "sampler") return { ...slot, sampler: { addressModeU: "repeat", addressModeV: "repeat" } };
  if (resource.kind === "buffer" && isBuffer(binding))
    fillKnown(new DataView(binding.data.buffer), resource.layout, 0, resource.name, side);
  if (resource.kind !== "texture") return binding;
  const { dimension, scalar, storage, multisampled } = resource;
  const isPlain = dimension === "2d" && scalar === "f32" && !storage && !multisampled;
  return isPlain ? { ...slot, size: [CHECKS, CHECKS, 1], levels: [checkerboard()] } : binding;
}

interface Canvas {
  readonly entry: Interface;
  job(side: number): Job;
  pixels(job: Job, side: number): Uint8ClampedArray<ArrayBuffer>;
}

function canvasFor(program: Program): Canvas {
  const prepared = prepare(program);
  const name = prepared.entryPoints.find(({ stage }) => stage === "fragment")?.name;
  if (name === undefined) throw new RunError("entry-point", "the shader has no fragment entry point");
  const entry = prepared.interfaceOf(name);
  const run = (job: Job = {}) => {
    const outcome = prepared.run(job);
    if (outcome.status !== "finished") throw new RunError(outcome.status, outcome.message, outcome);
    return { ...outcome, diagnostics: [] };
  };
  return {
    entry,
    job(side) {
      const { bindings = [], constants, immediates } = mildJob(program, entry);
      const filled = bindings.map((binding, i) => pictorial(binding, entry.resources[i], side));
      return { entryPoint: name, constants, immediates, bindings: filled, fuel: side * side * FUEL_PER_PIXEL };
    },
    pixels(job, side) {
      const [texels] = draw({ interface: entry, run }, job, side, side).image.levels;
      return Uint8ClampedArray.from(texels, (value) => value * 255);
    },
  };
}

function runnable(name: string, program: unknown, options: object): Program {
  const further = FURTHER_LANGUAGES.find((language) => language.name === name);
  const ready = further ? readPorted(program, further, options).output : runnableOf({ language: { name }, program });
  if (!ready) throw new CompositionError(`the pipeline ends in ${name}, which cannot be drawn`);
  return ready;
}

/** Gives the reason if the shader or the pipeline is at fault. */
function orWhyNot<Result>(work: () => Result): Result | string {
  try {
    return work();
  } catch (error) {
    if ([RunError, CompileError, CompositionError, PassError].some((kind) => error instanceof kind))
      return (error as Error).message;
    throw error;
  }
}

export function picture(setup: Setup, show: (pictures: Pictures) => void): string | undefined {
  return orWhyNot(() => {
    const program = programOf(setup);
    const source = canvasFor(runnable(setup.language, program, optionsOf(setup)));
    const output = orWhyNot(() => {
      const pipeline = pipelineOf(passesOf(setup));
      return canvasFor(
        runnable(pipeline.to.name, pipeline.run(program, optionsOf(setup)).output, { stage: "fragment" }),
      );
    });
    for (const side of SIDES) {
      const start = performance.now();
      const job = source.job(side);
      const before = source.pixels(job, side);
      const other = typeof output === "string" ? job : completed(job, output.job(side));
      const after = typeof output === "string" ? output : orWhyNot(() => output.pixels(other, side));
      const sameInputs = other.bindings?.length === job.bindings?.length;
      show({ side, entryPoint: source.entry.name, before, after, sameInputs });
      if (performance.now() - start > PATIENCE_MILLISECONDS) break;
    }
    return undefined;
  });
}
