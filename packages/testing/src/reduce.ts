/** Makes a shader small while it still shows a fault. */
import { compile, passes, SPIRV_VERSIONS } from "@nanoshade/compiler";
import { CompileError, type KeysOf, PassError, pipeline, requireBooleans, requireKnownKeys } from "@nanoshade/pipeline";
import { decode, verifyStructure } from "@nanoshade/spirv-format";
import { shrinkingSpirv } from "./reduce-spirv.ts";
import { isValidWgsl, shrinkingWgsl } from "./shrink/shrink.ts";

/** How far a reduction has got. */
export interface ReduceProgress<Program> {
  /** The smallest shader so far that shows the fault. */
  readonly shader: Program;
  /** How often the predicate has been asked. */
  readonly tests: number;
}

/** What `reduce` takes. */
export interface ReduceOptions<Program = string | Uint32Array> {
  /** Ask only about shaders that are valid. True unless given: turn it off when the fault is in an invalid one. */
  readonly staysValid?: boolean;
  /** Ends the search early, with the smallest shader so far. */
  readonly signal?: { readonly aborted: boolean };
  /** Called after each answer of the predicate. */
  readonly onProgress?: (progress: ReduceProgress<Program>) => void;
}

const REDUCE_OPTIONS: KeysOf<ReduceOptions> = { staysValid: true, signal: true, onProgress: true };

type Predicate<Program> = (shader: Program) => boolean | Promise<boolean>;

/** Gives nothing if the compiler refuses the shader, or fails on it. */
function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof CompileError || error instanceof PassError) return undefined;
    throw error;
  }
}

/** A fault in the checker itself does not make a shader invalid, and may be the very one that is being reduced. */
function mayBeValidWgsl(source: string): boolean {
  return unlessRefused(() => isValidWgsl(source)) ?? true;
}

class Search<Program> {
  smallest: Program;
  private tests = 0;
  private readonly stillFails: Predicate<Program>;
  private readonly options: ReduceOptions<Program>;
  private readonly isBetter: (shader: Program, smallest: Program) => boolean;

  constructor(
    original: Program,
    stillFails: Predicate<Program>,
    options: ReduceOptions<Program>,
    isBetter: Search<Program>["isBetter"],
  ) {
    this.isBetter = isBetter;
    this.smallest = original;
    this.stillFails = stillFails;
    this.options = options;
  }

  async ask(shader: Program): Promise<boolean> {
    if (this.isStopped()) return false;
    const fails = Boolean(await this.stillFails(shader));
    if (fails && this.isBetter(shader, this.smallest)) this.smallest = shader;
    this.options.onProgress?.({ shader: this.smallest, tests: ++this.tests });
    return fails;
  }

  async start(): Promise<void> {
    if (!(await this.ask(this.smallest)) && !this.isStopped())
      throw new RangeError("the shader does not show the fault, so there is nothing to reduce");
  }

  async drive<Version>(versions: Generator<Version, unknown, boolean>, test: Predicate<Version>): Promise<void> {
    for (let next = versions.next(false); !next.done && !this.isStopped(); )
      next = versions.next(await test(next.value));
  }

  private isStopped(): boolean {
    return this.options.signal?.aborted === true;
  }
}

async function reduceWgsl(
  source: string,
  stillFails: Predicate<string>,
  options: ReduceOptions<string>,
): Promise<string> {
  const { staysValid = true } = options;
  // This throws the diagnostics that say why it is not.
  if (staysValid && !mayBeValidWgsl(source)) compile(source, { to: "wgsl" });
  const search = new Search(source, stillFails, options, () => true);
  await search.start();
  await search.drive(shrinkingWgsl(source), (text) => (!staysValid || mayBeValidWgsl(text)) && search.ask(text));
  return search.smallest;
}

/** Deleting instructions cannot inline a function or drop a member. The WGSL shrinker can, if the fault survives the trip. */
async function throughWgsl(search: Search<Uint32Array>): Promise<Uint32Array | undefined> {
  const { version } = decode(search.smallest);
  const spirvVersion = SPIRV_VERSIONS.find((known) => known === version);
  let last: Uint32Array | undefined;
  const failsAsSpirv = async (text: string): Promise<boolean> => {
    const words = unlessRefused(() => compile(text, { to: "spirv", spirvVersion }).output);
    if (!words || !(await search.ask(words))) return false;
    last = words;
    return true;
  };
  const text = unlessRefused(() => compile(search.smallest, { to: "wgsl" }).output);
  if (text !== undefined && (await failsAsSpirv(text))) await search.drive(shrinkingWgsl(text), failsAsSpirv);
  return last;
}

async function reduceSpirv(
  words: Uint32Array,
  stillFails: Predicate<Uint32Array>,
  options: ReduceOptions<Uint32Array>,
): Promise<Uint32Array> {
  const { staysValid = true } = options;
  if (staysValid) verifyStructure(words);
  const reader = pipeline(passes.readSpirv);
  const isReadable = (module: Uint32Array): boolean =>
    unlessRefused(() => reader.run(module, { verify: true })) !== undefined;
  // The edits keep a module valid. Where our reader takes the original, it also checks that they did.
  const isChecked = staysValid && isReadable(words);
  const search = new Search(words, stillFails, options, (module, smallest) => module.length <= smallest.length);
  const deleteFrom = (start: Uint32Array): Promise<void> =>
    search.drive(shrinkingSpirv(start), (module) => (!isChecked || isReadable(module)) && search.ask(module));
  await search.start();
  await deleteFrom(words);
  const translated = await throughWgsl(search);
  if (translated) await deleteFrom(translated);
  return search.smallest;
}

/**
 * The smallest version of a shader that it can find for which `stillFails` holds, in the same language.
 * Rejects with `CompileError` if the shader is not valid, and with `RangeError` if `stillFails` does not hold for it.
 */
export function reduce(shader: string, stillFails: Predicate<string>, options?: ReduceOptions<string>): Promise<string>;
export function reduce(
  shader: Uint32Array | Uint8Array,
  stillFails: Predicate<Uint32Array>,
  options?: ReduceOptions<Uint32Array>,
): Promise<Uint32Array>;
export function reduce(
  shader: string | Uint32Array | Uint8Array,
  stillFails: Predicate<string | Uint32Array>,
  options?: ReduceOptions,
): Promise<string | Uint32Array>;
export async function reduce(
  shader: string | Uint32Array | Uint8Array,
  stillFails: Predicate<never>,
  options: ReduceOptions<never> = {},
): Promise<string | Uint32Array> {
  const [anyPredicate, anyOptions] = [stillFails as Predicate<unknown>, options as ReduceOptions<unknown>];
  if (typeof stillFails !== "function") throw new TypeError("reduce needs a function that says whether a shader fails");
  requireKnownKeys(options, REDUCE_OPTIONS, "reduce");
  requireBooleans({ staysValid: options.staysValid });
  if (typeof shader === "string") return reduceWgsl(shader, anyPredicate, anyOptions);
  return reduceSpirv(decode(shader).words, anyPredicate, anyOptions);
}
