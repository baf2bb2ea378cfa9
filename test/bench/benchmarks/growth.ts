import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { formatTable, showProgress } from "../../support/command.ts";
import type { Compiler } from "../../support/compilers.ts";
import type { Corpus } from "../../support/corpus.ts";
import type { Tally } from "../benchmark.ts";
import type { Direction, Probes } from "../probe.ts";

type Arguments<Name extends keyof Probes> =
  Parameters<Probes[Name]> extends [Compiler, Corpus, ...infer Rest] ? Rest : never;

function probe<Name extends keyof Probes>(
  name: Name,
  flags: readonly string[],
  corpus: Corpus,
  ...args: Arguments<Name>
): Awaited<ReturnType<Probes[Name]>> {
  const request = JSON.stringify([name, corpus.directory, ...args]);
  const command = [...flags, "--expose-gc", "--import", "tsx", join(import.meta.dirname, "../probe.ts"), request];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8", stdio: "pipe" }));
}

const DIRECTIONS: readonly Direction[] = ["wgsl-to-spirv", "wgsl-to-wgsl", "spirv-to-wgsl"];
const LARGEST = 100_000;

/** The shapes that meet one of our limits before `LARGEST`, each with a size just inside it. */
const LIMITED: Readonly<Record<string, number>> = {
  structMembers: 16_380,
  wideSwitch: 16_380,
  nestedStructs: 250,
  addChain: 500,
  andChain: 500,
  nestedParentheses: 500,
  elseIfChain: 250,
  nestedBlocks: 250,
  nestedIfs: 250,
  nestedLoops: 120,
  constArray: 65_530,
  zeroArrayVariable: 65_530,
  zeroArrayConstant: 65_530,
};

const megabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);

export const growth: Tally = {
  name: "growth",
  title: "Ten times the size: the factor in time, the factor in bytes allocated, and the larger input's milliseconds",
  async count(corpus, filter) {
    const shapes = Object.keys(await corpus.shapes()).filter((shape) => shape.includes(filter));
    const rows = shapes.map((shape) => {
      const size = LIMITED[shape] ?? LARGEST;
      const cells = DIRECTIONS.map((direction) => {
        showProgress(`${shape}, ${direction}`);
        const [small, large] = probe("costs", [], corpus, shape, direction, [size / 10, size]);
        const factor = (cost: "milliseconds" | "allocated"): string => (large[cost] / small[cost]).toFixed(1);
        return `${factor("milliseconds")}, ${factor("allocated")}, ${large.milliseconds.toFixed(1)}`;
      });
      return [shape, size, ...cells];
    });
    showProgress("");
    return formatTable([["shape", "size", ...DIRECTIONS], ...rows]);
  },
};

/** With the young generation, that makes 300 MB. Given more room, V8 lets garbage lie. */
const SMALL_HEAP = "--max-old-space-size=252";

function peakOf(flags: readonly string[], corpus: Corpus, ...args: Arguments<"peak">): string {
  try {
    return megabytes(probe("peak", flags, corpus, ...args));
  } catch (error) {
    if (`${error}`.includes("heap out of memory")) return "out of memory";
    throw error;
  }
}

export const heap: Tally = {
  name: "heap",
  title:
    "The heap at its fullest on 2 MB of WGSL, with no limit and with one of 300 MB, and what 10,000 compilations leave",
  async count(corpus, filter) {
    const shapes = await corpus.shapes();
    const large = ["statements", "letChain", "flatFunctions", "callDag", "structs", "sequentialLoops"];
    const rows = large
      .filter((shape) => shape.includes(filter))
      .map((shape) => {
        const size = Math.round((20_000 * 2 ** 21) / shapes[shape](20_000).length);
        const peaks = DIRECTIONS.map((direction) =>
          [[], [SMALL_HEAP]].map((flags) => peakOf(flags, corpus, shape, direction, size)).join(", "),
        );
        return [shape, ...peaks];
      });
    const retained = probe("retained", [], corpus, 10).map(megabytes);
    return `${formatTable([["peak MB", ...DIRECTIONS], ...rows])}\n\nMB kept after each 1,000: ${retained.join(", ")}`;
  },
};
