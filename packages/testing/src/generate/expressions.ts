/** Expressions of a wanted type. Each is written so that an operator or a member can follow it. */

import {
  bool,
  f16,
  f32,
  i32,
  isRuntimeArray,
  partCount,
  partType,
  sameType,
  scalarOf,
  type Type,
  u32,
  vectorOf,
  withScalar,
} from "@nanoshade/ir";
import { times } from "../random.ts";
import { call, tick } from "./calls.ts";
import { constant, MOST_ARGUMENTS } from "./constants.ts";
import { atomicOperation } from "./cooperation.ts";
import { exactly } from "./exact-floats.ts";
import { idiom } from "./idioms.ts";
import { expression, runtime } from "./operands.ts";
import { operation } from "./operations.ts";
import { pathInto, place } from "./places.ts";
import { divergent, type Production, produce, type Site, touch } from "./site.ts";
import { textureRead } from "./textures.ts";
import { contains, numericScalars } from "./types.ts";

type Write = (site: Site, type: Type, depth: number) => string | undefined;

const read: Write = (site, type, depth) => place(site, type, depth, (binding) => !binding.constant)?.text;

/** A constant that is indexed by a runtime value. */
const lookup: Write = (site, type, depth) =>
  place(site, type, depth, (each) => !!each.constant && each.type.kind !== "struct" && !sameType(each.type, type))
    ?.text;

function construct(site: Site, type: Type, depth: number): string | undefined {
  if (type.kind === "scalar" || partCount(type) > MOST_ARGUMENTS) return undefined;
  const { draft } = site;
  const { random } = draft;
  let parts = times(partCount(type), (i) => partType(type, i));
  if (type.kind === "vector" && random.chance(0.2)) parts = [type.element];
  else if (type.kind === "vector" && type.count > 2 && random.chance(0.3)) {
    parts = random.shuffled([vectorOf(type.element, 2), ...parts.slice(2)]);
  } else if (type.kind === "matrix" && type.size <= 32 && random.chance(0.2)) {
    parts = times(type.count * type.element.count, () => type.scalar);
  }
  const varying = random.below(parts.length);
  const args = parts.map((part, i) => (i === varying ? runtime : expression)(site, part, depth - 1));
  const isInferred = type.kind !== "struct" && random.chance(0.2);
  return `${isInferred ? type.name.slice(0, type.name.indexOf("<")) : draft.spell(type)}(${args.join(", ")})`;
}

/** A part of a value that is not in memory. */
const extract: Write = (site, type, depth) => {
  const { random, types } = site.draft;
  const outer = types.filter((each) => !sameType(each, type) && contains(each, type));
  if (outer.length === 0) return undefined;
  const from = random.pick(outer);
  return pathInto(site, runtime(site, from, depth - 1), from, type, depth);
};

const swizzle: Write = (site, type, depth) => {
  if (type.kind !== "vector") return undefined;
  const { random } = site.draft;
  const from = vectorOf(type.element, random.between(2, 4));
  const letters = random.pick(["xyzw", "xyzw", "rgba"]);
  return `${runtime(site, from, depth - 1)}.${times(type.count, () => letters[random.below(from.count)]).join("")}`;
};

const convert: Write = (site, type, depth) => {
  if (type.kind !== "scalar" && type.kind !== "vector") return undefined;
  const { draft } = site;
  const { random, portable } = draft;
  const from = random.pick([...numericScalars(draft), bool]);
  const isFloat = type.scalar.family === "float";
  const isInteger = !isFloat && type.scalar !== bool;
  let operand = runtime(site, withScalar(type, from), depth - 1);
  // Far out of the range of any integer.
  if (from === f32 && isInteger && random.chance(0.3)) operand = `${operand} * 0x1p30`;
  if (portable && isFloat && (from === i32 || from === u32)) operand = `${operand} % 9`;
  const text = `${draft.spell(type)}(${operand})`;
  return portable && type.scalar === f16 && from === f32 ? exactly(draft, type, text) : text;
};

const bitcast: Write = (site, type, depth) => {
  const { draft } = site;
  const scalars = draft.portable ? [u32, i32] : [u32, i32, f32];
  if ((type.kind !== "scalar" && type.kind !== "vector") || !scalars.includes(type.scalar)) return undefined;
  const fromHalves = !draft.portable && draft.extensions.has("f16") && type.count <= 2 && draft.random.chance(0.3);
  const from = fromHalves ? vectorOf(f16, type.count * 2) : withScalar(type, draft.random.pick(scalars));
  return `bitcast<${draft.spell(type)}>(${runtime(site, from, depth - 1)})`;
};

const logical: Write = (site, type, depth) => {
  if (type !== bool) return undefined;
  const { draft } = site;
  const isLeftConstant = draft.random.chance(0.1);
  const left = isLeftConstant ? constant(draft, bool, 1, true) : runtime(site, bool, depth - 1);
  const sometimes = divergent(site);
  const right =
    (draft.wants("sideEffects", 0.4) && tick(sometimes, bool, depth)) || runtime(sometimes, bool, depth - 1);
  const text = `(${left} ${draft.random.pick(["&&", "||"])} ${right})`;
  // Dawn takes `true || x` for a constant, and would apply the rules for constants to what is made of it.
  return isLeftConstant ? draft.declareOnce("opaque", () => "fn opaque(b: bool) -> bool { return b; }") + text : text;
};

const arrayLength: Write = (site, type) => {
  if (type !== u32 || site.needsUniform) return undefined;
  for (const binding of site.draft.random.shuffled(site.draft.scope.visible)) {
    const last = binding.type.kind === "struct" ? binding.type.members.at(-1) : undefined;
    if (!isRuntimeArray(last?.type ?? binding.type)) continue;
    touch(site, binding);
    return `arrayLength(&${binding.text}${last ? `.${last.name}` : ""})`;
  }
  return undefined;
};

/** Short-circuit operators are reached from any scalar, and not only from the few places that want a `bool`. */
const choice: Write = (site, type, depth) =>
  type.kind === "scalar"
    ? `select(${expression(site, type, depth - 2)}, ${expression(site, type, depth - 2)}, ${logical(site, bool, depth)})`
    : undefined;

let productions: readonly Production<[Type, number]>[] | undefined;

const allProductions = (): readonly Production<[Type, number]>[] => [
  [6, undefined, read],
  [11, "operators", operation("operators")],
  [5, "builtins", operation("builtins")],
  [3, "idioms", idiom],
  [4, "derivatives", operation("derivatives")],
  [6, "subgroups", operation("subgroups")],
  [2, undefined, construct],
  [1.5, undefined, extract],
  [1.5, "arrays", lookup],
  [2, "swizzles", swizzle],
  [2, "conversions", convert],
  [0.6, "conversions", bitcast],
  [8, "shortCircuit", logical],
  [0.5, "shortCircuit", choice],
  [5, "calls", call],
  [1.5, "sideEffects", tick],
  [5, "textures", textureRead],
  [2, "atomics", atomicOperation],
  [0.4, "arrays", arrayLength],
];

/** What is left when there is no depth to spend. There is always a buffer with each numeric scalar in it. */
function leaf(site: Site, type: Type): string {
  const { draft } = site;
  const found = read(site, type, 0) ?? construct(site, type, 0);
  if (found !== undefined) return found;
  if (type === bool) return `(${leaf(site, u32)} ${draft.random.pick(["<", ">", "!="])} ${draft.random.between(1, 6)})`;
  if (type.kind === "scalar") return `${scalarOf(type).name}(${leaf(site, u32)} % 9)`;
  const spelt = draft.spell(type);
  const name = `zero_${type.name.replace(/\P{XID_Continue}/gu, "")}`;
  return `${draft.declareOnce(name, () => `fn ${name}() -> ${spelt} { return ${spelt}(); }`)}()`;
}

/** Chooses among all the ways to write an expression. They write their own operands through `runtime`. */
export function writeRuntime(site: Site, type: Type, depth: number): string {
  productions ??= allProductions();
  return (depth > 0 ? produce(productions, site, type, depth) : undefined) ?? leaf(site, type);
}
