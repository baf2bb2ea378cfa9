/** Terms with the rows of values that they are run on, a row for each invocation. */

import { type Binding, isBuffer, type Job, prepare } from "@nanoshade/interpreter";
import type { ScalarType, Tree } from "@nanoshade/ir";
import { expandConstructs } from "@nanoshade/ir";
import { CompileError } from "@nanoshade/pipeline";
import type { Case } from "../check/trial.ts";
import { type Dialect, dialectOf } from "../dialect.ts";
import type { GeneratorOptions } from "../generate/weights.ts";
import { generateJob, writeScalars } from "../inputs.ts";
import { Random, seedFor, times } from "../random.ts";
import { randomScalar } from "../scalars.ts";
import type { Candidate } from "../sources.ts";
import { chunksOf, halvesOf } from "./fair.ts";
import { checked } from "./front-end.ts";
import { collectiveOf, distinctInputs, runnableModule, TEAM_SIZE } from "./modules.ts";
import { edgesOf, type Range } from "./numbers.ts";
import { componentsOf } from "./operations.ts";
import { type Input, inputName, literalsOf, subtermsOf, type Term } from "./term.ts";

/** The components of each input, by its name. */
type Row = ReadonlyMap<string, readonly number[]>;

export interface Table {
  readonly terms: readonly Term[];
  /** The rows of each dispatch. */
  readonly dispatches: readonly (readonly Row[])[];
  readonly seed: number;
  /** Its module holds one row, so that it fits a subset. */
  readonly isPlain: boolean;
  readonly dialect: Dialect;
}

/** The position, among the edges, of each of the inputs in each row: all combinations, those of the first edges first. */
function crossProduct(inputs: number, rows: number, random: Random): number[][] {
  const base = Math.max(2, Math.floor(rows ** (1 / inputs) + 1e-9));
  if (base ** inputs > rows) return times(rows, () => times(inputs, () => random.below(6)));
  const all = times(base ** inputs, (row) => times(inputs, (i) => Math.floor(row / base ** i) % base));
  const more = times(rows - all.length, () => times(inputs, () => random.below(2 * base)));
  return [...all.sort((a, b) => Math.max(...a) - Math.max(...b)), ...more];
}

/** Every combination of the chief edges, then a mixture of all edges with other values, then the extremes of floats. */
export function tableFor(terms: readonly Term[], rows: number, options: GeneratorOptions, seed: number): Table {
  const [isPortable, isPlain] = [options.portable ?? false, options.subset !== undefined];
  const random = new Random(seed);
  const inputs = distinctInputs(terms);
  const ids = Math.max(0, ...inputs.map(({ id }) => id)) + 1;
  const constants = [...new Set(terms.flatMap(literalsOf).flatMap(({ numbers }) => numbers))];
  const edgesIn = (range: Range): Map<ScalarType, number[]> =>
    new Map([...new Set(inputs.map(({ type }) => type.scalar))].map((type) => [type, edgesOf(type, range, constants)]));
  const rowOf = (components: (leaf: Input) => number[]): Row =>
    new Map(inputs.map((each) => [inputName(each), components(each)]));
  const crossed = (range: Range): Row[] => {
    const edges = edgesIn(range);
    const combinations = crossProduct(ids, rows, random);
    return times(rows, (row) =>
      rowOf(({ type, id }) => {
        const values = edges.get(type.scalar) as number[];
        // Each component goes through all the combinations too. In every fourth row they are alike.
        const stride = row % 4 === 0 ? 0 : 36;
        return times(componentsOf(type), (i) => values[combinations[(row + i * stride) % rows][id] % values.length]);
      }),
    );
  };
  const mixed = (range: Range): Row[] => {
    const edges = edgesIn(range);
    return times(rows, (row) => {
      const alike = random.word();
      return rowOf(({ type }) => {
        const { scalar } = type;
        const values = edges.get(scalar) as number[];
        const own = random.chance(0.2) ? new Random(alike) : random;
        const palette = range === "exact" ? "exact" : scalar.family === "float" || row % 4 === 0 ? "mild" : "edges";
        return times(componentsOf(type), () => (row % 2 === 0 ? randomScalar(own, scalar, palette) : own.pick(values)));
      });
    });
  };
  const hasFloats = inputs.some(({ type }) => type.scalar.family === "float");
  const range = isPortable ? "exact" : "tame";
  const dispatches = [crossed(range), mixed(range), ...(hasFloats && !isPortable ? [crossed("extreme")] : [])];
  return {
    terms,
    dispatches: isPlain ? chunksOf(dispatches.flat(), 1) : dispatches,
    seed,
    isPlain,
    dialect: dialectOf(options),
  };
}

function jobsFor({ terms, dispatches, seed }: Table, tree: Tree): Job[] {
  const entry = prepare(tree).interfaceOf("main");
  const names = distinctInputs(terms).map(inputName);
  const collective = collectiveOf(terms);
  return dispatches.map((rows, position) => {
    const job = generateJob(tree, entry, seedFor(seed, position), "exact");
    const bindings = job.bindings?.map((binding): Binding => {
      const resource = entry.resources.find((each) => each.group === 0 && each.binding === binding.binding);
      if (binding.group !== 0 || !isBuffer(binding) || resource?.kind !== "buffer") return binding;
      const data = new Uint8Array(Math.max(resource.minimumSize, rows.length * resource.stride));
      const name = names[binding.binding];
      if (name)
        writeScalars(
          data,
          resource.layout,
          rows.flatMap((row) => row.get(name) ?? []),
        );
      return { ...binding, data };
    });
    if (collective !== "derivative") {
      return { ...job, bindings, workgroups: [rows.length / TEAM_SIZE[collective ?? "none"], 1, 1] };
    }
    const invocations = times(rows.length, (i) => ({
      position: [(i >> 2) * 2 + (i & 1) + 0.5, ((i >> 1) & 1) + 0.5, 0, 1],
    }));
    return { ...job, bindings, invocations };
  });
}

/** Nothing if the module is not valid, as when a derivative stands on the right of `&&`. */
export function caseFor(table: Table): Case | undefined {
  const program = runnableModule(table.terms, table.isPlain);
  const tree = checked(program, table.dialect);
  if (tree instanceof CompileError) return undefined;
  return {
    language: table.dialect.language,
    program,
    seed: table.seed,
    palettes: ["edges"],
    jobs: jobsFor(table, expandConstructs(tree)),
  };
}

/** Fewer terms, then fewer dispatches, then fewer rows, then a part of the term that is left. */
function* smallerTables(table: Table): Generator<Table> {
  const { terms, dispatches } = table;
  for (const some of halvesOf(terms)) yield { ...table, terms: some };
  for (const some of halvesOf(dispatches)) yield { ...table, dispatches: some };
  const unit = TEAM_SIZE[collectiveOf(terms) ?? "none"];
  if (dispatches.length === 1) for (const rows of halvesOf(dispatches[0], unit)) yield { ...table, dispatches: [rows] };
  if (terms.length > 1) return;
  for (const part of subtermsOf(terms[0]).slice(1)) if (part.kind === "application") yield { ...table, terms: [part] };
}

export function shrinkable(table: Table, given: Case): Candidate<Case> {
  return {
    program: given,
    *shrink() {
      for (const smaller of smallerTables(table)) {
        const next = caseFor(smaller);
        if (next) yield shrinkable(smaller, next);
      }
    },
  };
}
