/** The parameters and results of entry points. */
import {
  arrayOf,
  BUILTIN_VALUES,
  type BuiltinValueName,
  f32,
  type Stage,
  scalarOrVector,
  type Type,
  u32,
  vectorOf,
} from "@nanoshade/ir";
import { times } from "../random.ts";
import { TRACE } from "./calls.ts";
import type { Draft } from "./draft.ts";
import { expression } from "./operands.ts";
import type { Site } from "./site.ts";
import { numericScalars } from "./types.ts";

interface Port {
  readonly attributes: string;
  readonly type: Type;
  readonly builtin?: BuiltinValueName;
}

const builtinPort = (builtin: BuiltinValueName, type: Type = BUILTIN_VALUES[builtin].type): Port => ({
  attributes: `@builtin(${builtin})`,
  type,
  builtin,
});

function locationPort(draft: Draft, location: number, type: Type, isInterpolated: boolean): Port {
  const isFloat = (type.kind === "scalar" || type.kind === "vector") && type.scalar.family === "float";
  const modes = isFloat ? ["", "", "flat", "linear", "perspective, centroid"] : ["flat", "flat, either"];
  const mode = isInterpolated ? draft.random.pick(modes) : "";
  return { attributes: `@location(${location})${mode && ` @interpolate(${mode})`}`, type };
}

function locationPorts(draft: Draft, first: number, isInterpolated: boolean): Port[] {
  const { random } = draft;
  const locations = random.shuffled(times(5, (i) => first + i)).slice(0, random.below(4));
  return locations.map((location) => {
    const type = scalarOrVector(random.pick(numericScalars(draft)), random.between(1, 4));
    return locationPort(draft, location, type, isInterpolated);
  });
}

function declarePortStruct(draft: Draft, ports: readonly Port[]): { name: string; members: string[] } {
  const name = draft.name("Io");
  const members = ports.map(() => draft.name("m"));
  const list = ports.map(({ attributes, type }, i) => `${attributes} ${members[i]}: ${draft.spell(type)}`);
  draft.declare(`struct ${name} { ${list.join(", ")} }`);
  return { name, members };
}

export interface Parameters {
  readonly list: string;
  /** How to read each builtin that was asked for. */
  readonly builtins: Partial<Record<BuiltinValueName, string>>;
}

/** Declares the parameters in the current scope. Some are gathered in a structure. */
export function declareParameters(draft: Draft, stage: Stage, wanted: readonly BuiltinValueName[]): Parameters {
  const { random, scope } = draft;
  const located = stage === "compute" ? [] : locationPorts(draft, 0, stage === "fragment");
  const ports = random.shuffled([...new Set(wanted)].map((name) => builtinPort(name)).concat(located));
  const gathered = ports.splice(0, random.chance(0.4) ? random.below(ports.length + 1) : 0);
  const builtins: Parameters["builtins"] = {};
  const bind = ({ type, builtin }: Port, text: string, isAlone: boolean): void => {
    if (builtin) builtins[builtin] = text;
    // A structure is only as uniform as its least uniform member.
    const uniform = isAlone && (builtin === "workgroup_id" || builtin === "num_workgroups");
    // Interpolated values are not the short floats that a portable program holds.
    if (!(draft.portable && builtin === "position")) scope.add({ text, type, uniform, builtin });
  };
  const list = ports.map((port) => {
    const name = draft.name("a");
    bind(port, name, true);
    return `${port.attributes} ${name}: ${draft.spell(port.type)}`;
  });
  if (gathered.length > 0) {
    const struct = declarePortStruct(draft, gathered);
    const name = draft.name("a");
    for (const [i, port] of gathered.entries()) bind(port, `${name}.${struct.members[i]}`, false);
    list.push(`${name}: ${struct.name}`);
  }
  return { list: list.join(", "), builtins };
}

export interface Result {
  /** What follows the parameters. */
  readonly clause: string;
  value(site: Site): string;
}

/** A result that carries the trace out, beside other values. */
export function declareResult(draft: Draft, stage: "vertex" | "fragment"): Result {
  const { random } = draft;
  const isVertex = stage === "vertex";
  const traced = locationPort(draft, 0, u32, isVertex);
  const ports = [traced, ...locationPorts(draft, 1, isVertex)];
  if (isVertex) {
    const position = builtinPort("position", vectorOf(f32, 4));
    ports.push(random.chance(0.2) ? { ...position, attributes: `@invariant ${position.attributes}` } : position);
    if (random.chance(0.1)) {
      draft.extensions.add("clip_distances");
      ports.push(builtinPort("clip_distances", arrayOf(f32, random.between(1, 3))));
    }
  } else
    for (const name of ["frag_depth", "sample_mask"] as const) if (random.chance(0.2)) ports.push(builtinPort(name));
  if (ports.length === 1) return { clause: ` -> ${traced.attributes} u32`, value: () => TRACE };
  const members = random.shuffled(ports);
  const { name } = declarePortStruct(draft, members);
  const value = (site: Site): string =>
    `${name}(${members.map((port) => (port === traced ? TRACE : expression(site, port.type, 1))).join(", ")})`;
  return { clause: ` -> ${name}`, value };
}
