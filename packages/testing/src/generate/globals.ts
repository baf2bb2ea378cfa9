/** What a module declares for all its entry points. */
import { arrayOf, bool, i32, scalarOf, type Type, u32 } from "@nanoshade/ir";
import { times } from "../random.ts";
import { TRACE } from "./calls.ts";
import { computedFrom, constant } from "./constants.ts";
import type { Draft } from "./draft.ts";
import type { Binding } from "./scope.ts";
import { declareReadOnlyTexture } from "./textures.ts";
import { anyType, declareStruct, numericScalars, shareableType } from "./types.ts";

export function declareBuffer(draft: Draft, name: string, mode: string, type: Type): void {
  draft.declare(`${draft.slot()} var<${mode}> ${name}: ${draft.spell(type)};`);
}

/** The members of a buffer. A storage buffer may end in an array of any length. */
export function bufferMembers(draft: Draft, count: number, mayBeUnsized: boolean): Type[] {
  const members = times(count, () => shareableType(draft));
  const element = shareableType(draft);
  return mayBeUnsized && element.size <= 64 && draft.wants("arrays", 0.4) ? [...members, arrayOf(element)] : members;
}

function declareInput(draft: Draft, scalars: readonly Type[]): void {
  const space = draft.random.pick(["uniform", "storage"] as const);
  const members = [...draft.random.shuffled(scalars), ...bufferMembers(draft, 2, space === "storage")];
  const type =
    scalars.length === 0 && draft.random.chance(0.5) ? members[members.length - 1] : declareStruct(draft, members);
  const text = draft.name("input");
  declareBuffer(draft, text, space, type);
  draft.scope.add({ text, type, space, root: {}, uniform: true });
}

function declareConstant(draft: Draft): void {
  const tables = draft.types.filter(({ kind }) => kind === "array" || kind === "matrix");
  const type = tables.length > 0 && draft.random.chance(0.6) ? draft.random.pick(tables) : anyType(draft);
  const text = draft.name("K");
  draft.declare(`const ${text} = ${constant(draft, type, 2, false)};`);
  draft.scope.add({ text, type, constant: "const", shadowable: true });
}

function declareOverride(draft: Draft, position: number): void {
  const { random } = draft;
  const earlier = draft.scope.visible.filter((binding) => binding.constant === "override");
  const source = earlier.length > 0 && random.chance(0.6) ? random.pick(earlier) : undefined;
  const type = source ? scalarOf(source.type) : random.pick([...numericScalars(draft), bool, u32, i32]);
  const id = random.chance(0.3) ? `@id(${position * 2 + random.below(2)}) ` : "";
  const value = source ? computedFrom(draft, type, source.text) : constant(draft, type, 2, true);
  const initializer = source || random.chance(0.8) ? ` = ${value}` : "";
  const text = draft.name("o");
  draft.declare(`${id}override ${text}: ${type.name}${initializer};`);
  draft.scope.add({ text, type, constant: "override", shadowable: true });
}

export function declareVariable(draft: Draft, space: "private" | "workgroup", type: Type): Binding {
  const initializer = space === "private" && draft.random.chance(0.6) ? ` = ${constant(draft, type, 2, true)}` : "";
  const text = draft.name(space === "private" ? "g" : "w");
  draft.declare(`var<${space}> ${text}: ${draft.spell(type)}${initializer};`);
  return draft.scope.add({ text, type, space, writable: true, root: {}, shadowable: true });
}

export function declareGlobals(draft: Draft): void {
  const { random } = draft;
  draft.declare(`var<private> ${TRACE}: u32;`);
  declareInput(draft, [...numericScalars(draft), u32, i32]);
  if (random.chance(0.3)) declareInput(draft, []);
  for (let i = random.below(3); i > 0; i--) declareConstant(draft);
  if (draft.wants("overrides", 0.35)) for (let i = random.between(1, 4); i > 0; i--) declareOverride(draft, i - 1);
  for (let i = random.below(3); i > 0; i--) declareVariable(draft, "private", anyType(draft));
  if (draft.wants("textures", 0.25)) for (let i = random.between(1, 2); i > 0; i--) declareReadOnlyTexture(draft);
}
