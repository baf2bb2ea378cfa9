/** An experiment's results as tables, for a terminal or a page. */
import { diffArrays } from "diff";
import type { Experiment, Figures } from "./experiment.ts";
import type { PassRow } from "./profile.ts";
import { countOf, formatCount, formatGrowth, formatTime, type Table, tableText } from "./table.ts";

/** What the pipelines are called in headings. A lone one needs no letter. */
export const lettersOf = ({ pipelines }: Experiment): string[] => (pipelines.length === 1 ? [""] : ["A", "B"]);

const headings = (experiment: Experiment, names: readonly string[]): string[] =>
  lettersOf(experiment).flatMap((letter) => names.map((name) => `${letter} ${name}`.trim()));

/** Puts the passes that two pipelines share side by side. */
function aligned([first, second]: readonly (readonly PassRow[])[]): (PassRow | undefined)[][] {
  if (!second) return first.map((row) => [row]);
  const names = (rows: readonly PassRow[]): string[] => rows.map(({ name }) => name);
  let [a, b] = [0, 0];
  return diffArrays(names(first), names(second)).flatMap(({ value, added, removed }) =>
    value.map(() => [added ? undefined : first[a++], removed ? undefined : second[b++]]),
  );
}

function passTable(experiment: Experiment): Table {
  const cells = (row: PassRow | undefined): string[] =>
    row
      ? [
          formatTime(row.milliseconds),
          formatCount(row.changed),
          formatGrowth(row.growth),
          formatCount(row.nodes),
          formatCount(row.bytes),
        ]
      : ["", "", "", "", ""];
  const rows = aligned(experiment.pipelines.map(({ passes }) => passes));
  return [
    ["pass", ...headings(experiment, ["ms", "changed", "growth", "nodes", "bytes"])],
    ...rows.map((pair) => [(pair.find(Boolean) as PassRow).name, ...pair.flatMap(cells)]),
  ];
}

const FIGURES = ["ms", "nodes", "bytes", "executed"];

const figureCells = ({ milliseconds, nodes, bytes, executed }: Figures): string[] => [
  formatTime(milliseconds),
  ...[nodes, bytes, executed].map(formatCount),
];

export function totalTable(experiment: Experiment): Table {
  const { pipelines, ratios } = experiment;
  const letters = lettersOf(experiment);
  const means = ratios && [ratios.milliseconds, ratios.nodes, ratios.bytes, ratios.executed];
  return [
    ["total", "gives", ...FIGURES],
    ...pipelines.map(({ language, total }, i) => [letters[i] || "all passes", language, ...figureCells(total)]),
    ...(means ? [["B / A, geometric mean", "", ...means.map((mean) => mean?.toFixed(3) ?? "-")]] : []),
  ];
}

export function shaderTable(experiment: Experiment): Table {
  return [
    ["shader", ...headings(experiment, FIGURES)],
    ...experiment.shaders.map(({ name, figures }) => [name, ...figures.flatMap(figureCells)]),
  ];
}

/** Says what the totals cover, and what they leave out. */
export function coverageOf({ shaders, failures }: Experiment): string {
  const failed = new Set(failures.map(({ name }) => name)).size;
  const executed = shaders.filter(({ figures }) => figures[0].executed !== undefined).length;
  const partly = shaders.filter(({ notExecuted }) => notExecuted.length > 0).length;
  return [
    `${countOf(shaders.length, "shader")} measured${failed > 0 ? `, and ${failed} failed` : ""}.`,
    `${executed} ran in the interpreter${partly > 0 ? `; ${partly} had an entry point that could not be counted, or none` : ""}.`,
  ].join(" ");
}

export function experimentText(experiment: Experiment, withShaders: boolean): string {
  const letters = lettersOf(experiment);
  const legend = experiment.pipelines.map(({ name }, i) => `${letters[i] || "pipeline"}: ${name}\n`).join("");
  const tables = [passTable, ...(withShaders ? [shaderTable] : []), totalTable].map((table) =>
    tableText(table(experiment)),
  );
  return [legend, ...tables, `${coverageOf(experiment)}\n`].join("\n");
}
