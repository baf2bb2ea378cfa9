/** Reads the `.cases` files. README.md describes their form. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { DrawState } from "../support/driver-job.ts";
import type { SpecializationValues } from "../support/vulkan-specialization.ts";

const TARGETS = ["spirv", "wgsl", "run"] as const;
export type Target = (typeof TARGETS)[number];

export interface Refusal {
  readonly target: Target;
  /** What its message must say. */
  readonly pattern: RegExp;
  /** Otherwise a translation that agrees is as good. */
  readonly required: boolean;
}

export interface Case {
  /** As `file/name`. */
  readonly name: string;
  readonly template: string;
  /** The text for each hole of the template. */
  readonly holes: Readonly<Record<string, string>>;
  readonly vulkan: string;
  readonly validatorFlags: readonly string[];
  readonly floats: readonly number[];
  readonly words: readonly number[];
  readonly groups: number;
  readonly draw: Partial<DrawState>;
  readonly specialization: SpecializationValues;
  /** Relative, for floats. Without one, even the sign of a zero must agree. */
  readonly tolerance: number | undefined;
  /** What the disassembly of SPIR-V output must match, and must not. */
  readonly keeps: readonly RegExp[];
  readonly lacks: readonly RegExp[];
  readonly refusals: readonly Refusal[];
  readonly relaxedMayDiffer: boolean;
  /** Matches the names of the routes to take. */
  readonly routes: RegExp;
}

type Setting = (value: string, before: Case) => Partial<Case>;

const NAMED_FLOATS: Readonly<Record<string, number>> = { nan: NaN, inf: Infinity, "-inf": -Infinity };

function numberOf(text: string): number {
  if (text in NAMED_FLOATS) return NAMED_FLOATS[text];
  if (Number.isNaN(Number(text))) throw new Error(`'${text}' is not a number`);
  return Number(text);
}

function targetsOf(text: string): Target[] {
  return text.split(" ").map((name) => {
    const target = TARGETS.find((each) => each === name);
    if (!target) throw new Error(`'${name}' is not one of ${TARGETS}`);
    return target;
  });
}

const refusal =
  (required: boolean): Setting =>
  (value, { refusals }) => {
    const [targets, said] = value.split(" = ");
    if (!said) throw new Error(`'${value}' does not say what the refusal names`);
    const added = targetsOf(targets).map((target) => ({ target, pattern: new RegExp(said, "i"), required }));
    return { refusals: [...refusals.filter(({ target }) => !added.some((each) => each.target === target)), ...added] };
  };

const drawn =
  (key: keyof DrawState, read: (value: string) => unknown = numberOf): Setting =>
  (value, { draw }) => ({ draw: { ...draw, [key]: read(value) } });

const SETTINGS: Readonly<Record<string, Setting>> = {
  template: (template) => ({ template }),
  vulkan: (vulkan) => ({ vulkan }),
  validator: (value) => ({ validatorFlags: value.split(" ") }),
  floats: (value) => ({ floats: value.split(" ").map(numberOf) }),
  words: (value) => ({ words: value.split(" ").map(numberOf) }),
  groups: (value) => ({ groups: numberOf(value) }),
  spec: (value) => ({
    specialization: Object.fromEntries(value.split(" ").map((pair) => pair.split("=").map(numberOf))),
  }),
  tolerance: (value) => ({ tolerance: numberOf(value) }),
  keeps: (value, { keeps }) => ({ keeps: [...keeps, new RegExp(value)] }),
  lacks: (value, { lacks }) => ({ lacks: [...lacks, new RegExp(value)] }),
  refused: refusal(true),
  refusable: refusal(false),
  relaxed: (value) => ({ relaxedMayDiffer: value === "differs" }),
  routes: (value) => ({ routes: new RegExp(value) }),
  samples: drawn("samples"),
  vertices: drawn("vertices"),
  "first vertex": drawn("firstVertex"),
  "first instance": drawn("firstInstance"),
  "depth test": drawn("depthCompare", String),
};

const DEFAULTS: Case = {
  name: "",
  template: "compute.glsl",
  holes: {},
  vulkan: "1.1",
  validatorFlags: [],
  floats: [0.5, -1.5, 2.5, 3, -7, 0.25, 100, -0.75],
  words: [0, 1, 7, -1, -7, 0x7fffffff, 0x80000000, 0x12345678],
  groups: 8,
  draw: {},
  specialization: {},
  tolerance: undefined,
  keeps: [],
  lacks: [],
  refusals: [],
  relaxedMayDiffer: false,
  routes: /./,
};

/** A line that starts with `@hole` goes there. Alone on its line, that also takes the lines that follow. */
function holesOf(lines: readonly string[], inherited: Case["holes"]): Case["holes"] {
  const holes = { ...inherited };
  let current = "main";
  for (const line of lines.filter((each) => each !== "" && !each.startsWith("//"))) {
    const [, marked, text] = /^@([\w-]+) ?(.*)$/.exec(line) ?? [undefined, current, line];
    if (text === "") current = marked;
    else holes[marked] = marked in holes ? `${holes[marked]}\n${text}` : text;
  }
  return holes;
}

export function parseCases(file: string, text: string): Case[] {
  let defaults = DEFAULTS;
  return text
    .split(/^=== /m)
    .slice(1)
    .flatMap((section) => {
      const [header, ...lines] = section.split("\n");
      const [name, ...settings] = header.split(" | ");
      const base = name === "defaults" ? DEFAULTS : defaults;
      let parsed: Case = { ...base, name: `${file}/${name}`, holes: holesOf(lines, base.holes) };
      for (const setting of settings) {
        const [, key, value] = /^([\w ]+): (.*)$/.exec(setting) ?? [];
        if (!(key in SETTINGS)) throw new Error(`${parsed.name}: '${setting}' is not a setting`);
        parsed = { ...parsed, ...SETTINGS[key](value, parsed) };
      }
      if (name !== "defaults") return [parsed];
      defaults = parsed;
      return [];
    });
}

export function readCases(): Case[] {
  const cases = readdirSync(import.meta.dirname)
    .filter((file) => file.endsWith(".cases"))
    .flatMap((file) => parseCases(file.replace(".cases", ""), readFileSync(join(import.meta.dirname, file), "utf8")));
  const repeated = cases.find(({ name }, index) => cases.findIndex((other) => other.name === name) < index);
  if (repeated) throw new Error(`two cases are named ${repeated.name}`);
  return cases;
}
