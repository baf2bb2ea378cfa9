/** Calls to operators and builtins. */

import { type Builtin, Scalars, scalarOf, type Type, u32, words } from "@nanoshade/ir";
import { hasPolyfill } from "@nanoshade/polyfills";
import { tick } from "./calls.ts";
import { literal, spellScalar } from "./constants.ts";
import type { Draft } from "./draft.ts";
import { exactly } from "./exact-floats.ts";
import { expression, runtime } from "./operands.ts";
import { type Family, type Overload, overloadsGiving } from "./overloads.ts";
import { claimCollective, type Site } from "./site.ts";

/** By position, the operands that WGSL restricts when they are constant, and a range of values that it allows. */
type Restrictions = Readonly<Record<number, readonly [low: number, high: number]>>;

const LANE: Restrictions = { 1: [0, 3] };

export const RESTRICTED: Readonly<Record<string, Restrictions | undefined>> = {
  "/": { 1: [1, 9] },
  "%": { 1: [1, 9] },
  "<<": { 1: [0, 31] },
  ">>": { 1: [0, 31] },
  extractBits: { 1: [0, 16], 2: [0, 16] },
  insertBits: { 2: [0, 16], 3: [0, 16] },
  clamp: { 1: [0, 2], 2: [3, 8] },
  smoothstep: { 0: [0, 2], 1: [3, 8] },
  pow: { 0: [1, 4] },
  ldexp: { 1: [0, 8] },
  subgroupBroadcast: LANE,
  quadBroadcast: LANE,
  subgroupShuffle: LANE,
  subgroupShuffleXor: LANE,
  subgroupShuffleUp: { 1: [0, 1] },
  subgroupShuffleDown: { 1: [0, 1] },
};

/** On floats, these give one of a few exact values, or an operand. */
export const KEEP_EXACT = new Set(
  words("== != < <= > >= abs min max clamp select ceil floor round trunc sign step saturate fract modf"),
);
/**
 * These are exact on short operands, and their results are longer. That of `transpose` is not, but it too must go
 * through a function, since lavapipe crashes on a product of two transposes that is not square.
 */
export const LENGTHEN = new Set(words("+ - * dot cross fma mix faceForward quantizeToF16 transpose"));

export const isFloat = (type: Type): boolean => (type.bit & Scalars.float) !== 0;

function isAvailable(draft: Draft, { builtin: { name }, parameters, usesF16 }: Overload, result: Type): boolean {
  if ((usesF16 && !draft.extensions.has("f16")) || draft.takenBuiltins.includes(name)) return false;
  if (draft.weights.matrices === 0 && parameters.some(({ kind }) => kind === "matrix")) return false;
  if (!draft.portable || !(isFloat(result) || parameters.some(isFloat))) return true;
  return KEEP_EXACT.has(name) || LENGTHEN.has(name);
}

export function filled(draft: Draft, type: Type, value: number): string {
  const scalar = spellScalar(value, scalarOf(type));
  return type.kind === "vector" ? `${draft.spell(type)}(${scalar})` : scalar;
}

/** Most values are the same all over a quad, and their derivatives would all be zero. */
function sloping({ draft }: Site, value: string): string {
  const position = draft.scope.visible.find(({ builtin }) => builtin === "position")?.text;
  return position ? `(${value} + ${position}.x * ${position}.y)` : value;
}

/** Optimizers have a rule for each of these beside an operator, on one side of it or on both. */
export const SPECIAL_VALUES = [0, 0, 0, 1, 1, 1, 2, 4, -1];

/** Operands such as a peephole looks for: one value twice, or a special constant on either side. */
function specialOperands(site: Site, { builtin, parameters }: Overload, depth: number): string[] | undefined {
  const { draft } = site;
  const { random } = draft;
  if (builtin.form !== "binary" || parameters.some(({ kind }) => kind === "matrix") || !random.chance(0.45))
    return undefined;
  if (parameters[0] === parameters[1] && random.chance(0.15)) {
    const value = runtime(site, parameters[0], depth - 1);
    return [value, value];
  }
  const side = random.below(2);
  const [low, high] = RESTRICTED[builtin.name]?.[side] ?? [-1, 4];
  const value = random.pick(SPECIAL_VALUES.filter((each) => each >= low && each <= high));
  return parameters.map((type, i) =>
    i === side ? filled(draft, type, scalarOf(type) === u32 ? value >>> 0 : value) : runtime(site, type, depth - 1),
  );
}

/** One operand is always a runtime value, so that the compiler does not evaluate the call. */
function operands(site: Site, { builtin, parameters }: Overload, depth: number): string[] {
  const { draft } = site;
  const { random } = draft;
  const restricted = RESTRICTED[builtin.name];
  const free = parameters.flatMap((_, i) => (restricted?.[i] ? [] : [i]));
  const varying = random.pick(free);
  // Float bounds that are out of order may give either of two results.
  const mustBeKnown = builtin.row.collective || (draft.portable && restricted && isFloat(parameters[0]));
  const showsOrder = draft.wants("sideEffects", 0.12);
  return parameters.map((type, i) => {
    const range = restricted?.[i];
    if (range && (mustBeKnown || random.chance(0.25))) return filled(draft, type, random.between(...range));
    const effect = showsOrder && tick(site, type, 0);
    if (effect) return effect;
    if (builtin.row.collective === "derivative") return sloping(site, runtime(site, type, depth - 1));
    if (range || i === varying) return runtime(site, type, depth - 1);
    const takesType = type.kind === "scalar" && type === parameters[varying] && builtin.row.guard !== "shift";
    return takesType && random.chance(0.15) ? literal(draft, type, true) : expression(site, type, depth - 1);
  });
}

/** A lane at the edge of its subgroup has no neighbour to read from, so what it reads is dropped. */
function withinSubgroup(draft: Draft, name: string, call: string, type: Type): string {
  if (name !== "subgroupShuffleUp" && name !== "subgroupShuffleDown") return call;
  const isEdge = name === "subgroupShuffleUp" ? "subgroupElect()" : "subgroupInclusiveAdd(1u) == subgroupAdd(1u)";
  return `select(${call}, ${draft.spell(type)}(), ${isEdge})`;
}

export function spellCall({ name, form }: Builtin, args: readonly string[]): string {
  if (form === "function") return `${name}(${args.join(", ")})`;
  return `(${form === "unary" ? name + args[0] : args.join(` ${name} `)})`;
}

function apply(site: Site, overloads: readonly Overload[], type: Type, depth: number): string | undefined {
  const { draft } = site;
  const overload = draft.random.pick(overloads);
  if (!isAvailable(draft, overload, type)) return undefined;
  const { name, form } = overload.builtin;
  const args = specialOperands(site, overload, depth) ?? operands(site, overload, depth);
  const text = withinSubgroup(draft, name, spellCall(overload.builtin, args) + overload.suffix, type);
  return draft.portable && isFloat(type) && form !== "unary" && LENGTHEN.has(name) ? exactly(draft, type, text) : text;
}

const ARITHMETIC = words("+ - *");

/** Passes do most for plain arithmetic, and for the builtins that need a guard or have a polyfill. */
const interest = ([{ builtin }]: readonly Overload[]): number =>
  builtin.guard || ARITHMETIC.includes(builtin.name) ? 3 : hasPolyfill(builtin) ? 2 : 1;

export function operation(family: Family): (site: Site, type: Type, depth: number) => string | undefined {
  return (site, type, depth) => {
    const groups = overloadsGiving(family, type);
    if (groups.length === 0) return undefined;
    if (family === "derivatives" && !claimCollective(site, "fragment")) return undefined;
    if (family === "subgroups" && !(site.routine.launch?.hasSubgroups && claimCollective(site, "compute")))
      return undefined;
    const weights = groups.map(interest);
    for (let attempt = 0; attempt < 3; attempt++) {
      const text = apply(site, groups[site.draft.random.weighted(weights)], type, depth);
      if (text !== undefined) return text;
    }
    return undefined;
  };
}

/** The operator and the right side of a compound assignment to a place of this type. */
export function update(site: Site, type: Type, depth: number): string | undefined {
  const { draft } = site;
  const groups = overloadsGiving("operators", type);
  if (groups.length === 0 || (draft.portable && isFloat(type))) return undefined;
  const overload = draft.random.pick(draft.random.pick(groups));
  const { builtin, parameters } = overload;
  const isCompound = builtin.form === "binary" && !builtin.row.comparison;
  if (!isCompound || parameters[0] !== type || !isAvailable(draft, overload, type)) return undefined;
  return `${builtin.name}= ${(RESTRICTED[builtin.name] ? runtime : expression)(site, parameters[1], depth)}`;
}
