import { allBuiltins, Scalars } from "@nanoshade/ir";
import { valueNamed } from "@nanoshade/spirv-format";
import { expect, test } from "vitest";
import { emulatedBuiltin } from "./facts/facts.ts";
import { spellingsOf } from "./spellings.ts";

const COLUMNS = [Scalars.f32, Scalars.i32, Scalars.u32, Scalars.bool];

/** The columns that a builtin is looked up in: those of its type variable, or all if it has none. */
const columnsOf = ({ signatures }) => {
  const scalars = signatures.reduce((bits, signature) => bits | signature.scalars, 0) || -1;
  return [0, 1, 2, 3].filter((column) => scalars & COLUMNS[column]);
};

test("each builtin, for each scalar that it takes, has either an instruction or a polyfill", () => {
  const faults = allBuiltins().flatMap((builtin) =>
    columnsOf(builtin).flatMap((column) => {
      const call = { kind: "builtin", op: builtin, args: [{ type: { bit: COLUMNS[column] } }] };
      const isSpelt = spellingsOf(builtin)[column] !== undefined;
      return isSpelt === emulatedBuiltin.node(call) ? [`${builtin.name} in column ${column}`] : [];
    }),
  );
  expect(faults).toEqual([]);
  expect(allBuiltins().length).toBeGreaterThan(150);
});

test("each spelling is an instruction", () => {
  const names = allBuiltins().flatMap(spellingsOf).filter(Boolean);
  const numberOf = (name) => (name.startsWith("glsl.") ? valueNamed("Glsl", name.slice(5)) : valueNamed("Op", name));
  expect(names.filter((name) => numberOf(name) === undefined)).toEqual([]);
});
