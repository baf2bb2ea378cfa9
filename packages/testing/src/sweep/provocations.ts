/**
 * Mutations that bring in what a pass may have assumed to be absent: a hidden effect, another access to the same
 * memory, or a value that is not known, or not the same for every invocation. The pass is right only if it then either
 * stops firing or still keeps the meaning.
 */
import type { NumericType } from "@nanoshade/ir";
import { isExpression, type Piece, textOf } from "../shrink/piece.ts";
import { type Mutation, numericTypeOf, type Place, type Scene } from "./scene.ts";

const asType = (type: NumericType, scalar: string): string =>
  type.kind === "scalar" ? `${type.name}(${scalar})` : `${type.name}(${type.scalar.name}(${scalar}))`;

/** A call that reads a place, and may write it. It does not name the place unless that is local. */
function meddling({ text, type: { name: type }, isLocal }: Place, { random, declare }: Scene): string {
  // A function cannot see the index that its caller used.
  const place = isLocal ? "*cell" : text.replace(/\[[^\d].*\]/, `[${random.below(4)}]`);
  const write = random.chance(0.75) ? `${place} = old * 2 + 1; ` : "";
  const parameter = isLocal ? `cell: ptr<function, ${type}>` : "";
  const name = declare((name) => `fn ${name}(${parameter}) -> ${type} { let old = ${place}; ${write}return old; }`);
  return `${name}(${isLocal ? `&${text}` : ""})`;
}

/** A small number, so that as an index it is often the same as another. */
function unknown({ random, declare }: Scene, limit = random.pick([2, 2, 4, 8])): string {
  return `${declare((name) => `@slot var<storage> ${name}: u32;`)} % ${limit}`;
}

const onNumber =
  (write: (piece: Piece, type: NumericType, scene: Scene) => string | undefined): Mutation =>
  (piece, scene) => {
    const type = numericTypeOf(piece);
    return type && write(piece, type, scene);
  };

/** In the piece's stead, or added on either side of it. */
function joinedTo(piece: Piece, other: string, { random }: Scene): string {
  return random.pick([other, `(${other} + (${textOf(piece)}))`, `((${textOf(piece)}) + ${other})`]);
}

const withEffect = onNumber((piece, type, scene) => {
  if (scene.places.length === 0) return undefined;
  return joinedTo(piece, asType(type, meddling(scene.random.pick(scene.places), scene)), scene);
});

const isElement = ({ kind, name }: Piece): boolean => kind === "access" && name === "";

/** An element of the array that another access names, at an index that is sometimes the same. */
const withOverlap: Mutation = (piece, scene) => {
  const { random, site } = scene;
  const others = isElement(piece) ? site.filter((other) => other !== piece && isElement(other)) : [];
  if (others.length === 0) return undefined;
  const [base, index] = random.pick(others).parts.map(textOf);
  const indices = [() => `u32(${index}) + ${unknown(scene, 2)}`, () => `${random.below(2)}`, () => index];
  return `${base}[${random.pick(indices)()}]`;
};

/** One that is listed twice is chosen twice as often. */
export const PROVOKING_VALUES: readonly Mutation[] = [
  withEffect,
  withEffect,
  withOverlap,
  withOverlap,
  onNumber((_, type, scene) => asType(type, unknown(scene))),
  onNumber((piece, type, scene) => {
    if (scene.parameters.length === 0) return undefined;
    return joinedTo(piece, asType(type, scene.random.pick(scene.parameters)), scene);
  }),
  onNumber((piece, _, { random }) => `((${textOf(piece)}) ${random.pick(["+", "-"])} 1)`),
  onNumber((_, type, { random, site }) => {
    const others = site.filter((other) => isExpression(other) && numericTypeOf(other)?.kind === "scalar");
    return others.length > 0 ? asType(type, textOf(random.pick(others))) : undefined;
  }),
];

function disturbance(place: Place, scene: Scene): string {
  const { random, places, declare } = scene;
  const { text, type } = place;
  const other = asType(type, random.pick(places).text);
  const ways = [
    () => `${text} = ${random.pick(["0", "5", `${text} * 2 + 1`, `${other} + 1`])};`,
    () => `_ = ${meddling(place, scene)};`,
    () => `${declare((name) => `@slot var<storage, read_write> ${name}: ${type.name};`)} += ${text};`,
  ];
  return random.pick(ways)();
}

/** Some invocations pass it, or some runs. */
function someTest(scene: Scene): string {
  const { random, parameters } = scene;
  const byInvocation = parameters.length > 0 && random.chance(0.7);
  return byInvocation ? `u32(${random.pick(parameters)}) == ${random.below(4)}` : `${unknown(scene)} == 0`;
}

const withDisturbance: Mutation = (piece, scene) => {
  const { random, places } = scene;
  if (places.length === 0) return undefined;
  const act = disturbance(random.pick(places), scene);
  const added = random.chance(0.4) ? `if ${someTest(scene)} { ${act} }` : act;
  return random.shuffled([textOf(piece), added]).join("\n");
};

export const PROVOKING_STATEMENTS: readonly Mutation[] = [
  withDisturbance,
  withDisturbance,
  (piece, scene) => {
    if (piece.kind !== "statement") return undefined;
    const leave = `if ${someTest(scene)} { ${scene.random.pick(["return", "break", "continue", "discard"])}; }`;
    return scene.random.shuffled([textOf(piece), leave]).join("\n");
  },
  (piece, scene) => (piece.kind === "statement" ? `if ${someTest(scene)} { ${textOf(piece)} }` : undefined),
];
