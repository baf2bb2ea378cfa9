import { check, compile, run } from "nanoshade";
import { expect, test } from "vitest";
import { assemblyOf } from "../../../test/support/spirv-fixture.ts";
import { assemble } from "./assemble.ts";
import { CLASSES, namesIn, refusedValue } from "./classes.ts";
import { BIT_ENUMS, VALUE_ENUMS } from "./generated/grammar.ts";

const VENDORS = /(AMDX?|ALTERA|ARM|GOOGLE|HUAWEI|INTEL|MESA|NVX?|QCOM|VALVE)$/;

const rowsOf = (kind) =>
  (VALUE_ENUMS[kind] ?? BIT_ENUMS[kind]).split("\n").map((row) => {
    const [names, value, ...operands] = row.split(" ");
    return { name: names.split("|")[0], value: Number(value), operands };
  });

test.each(Object.keys(CLASSES))("each %s of the grammar has exactly one class", (kind) => {
  const { kept, harmless, refused } = CLASSES[kind];
  const accepted = [kept, ...Object.values(harmless)].flatMap(namesIn);
  const listed = [...accepted, ...namesIn(refused)];
  const rows = rowsOf(kind);
  const needingClass = rows.map(({ name }) => name).filter((name) => !VENDORS.test(name) || listed.includes(name));
  expect(listed.toSorted()).toEqual(needingClass.toSorted());
  for (const { name, value } of rows)
    expect([name, !refusedValue(kind, value)]).toEqual([name, accepted.includes(name)]);
  expect(refusedValue(kind, 2 ** 30)).toContain("1073741824");
});

const BODY = "%p = OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %uint_0\n%x = OpLoad %uint %p\nOpStore %p %x";
const SAMPLES = { n: "1", i: "%uint_0", s: '"text"' };

/** For each refused value whose operands are easy to make up, a module that has it. */
function* refusedModules() {
  const base = (parts) => assemblyOf({ body: BODY, ...parts });
  const uses = {
    Capability: (text) => [`OpCapability ${text}\n${base({})}`],
    Decoration: (text, ids) =>
      ["%buffer", "%Words", "%x", "%main"].map((target) =>
        base({ annotations: `OpDecorate${ids ? "Id" : ""} ${target} ${text}` }),
      ),
    ExecutionMode: (text, ids) => [
      base({ annotations: `OpExecutionMode %main LocalSize 1 1 1\nOpExecutionMode${ids ? "Id" : ""} %main ${text}` }),
    ],
    MemoryAccess: (text) => [base({ body: `${BODY} ${text}` })],
    Scope: (_, __, value) => [base({ body: `${BODY}\nOpMemoryBarrier %uint_${value} %uint_72` })],
  };
  for (const [kind, modulesWith] of Object.entries(uses)) {
    for (const { name, value, operands } of rowsOf(kind)) {
      if (!refusedValue(kind, value) || !operands.every((code) => SAMPLES[code])) continue;
      const text = [name, ...operands.map((code) => SAMPLES[code])].join(" ");
      for (const module of modulesWith(text, operands.includes("i"), value)) yield [name, assemble(module)];
    }
  }
}

test("what is classed as refused is refused by name, for both outputs and by the interpreter", () => {
  const modules = [...refusedModules()];
  expect(modules.length).toBeGreaterThan(500);
  for (const [name, words] of modules) {
    expect(check(words)).toMatchObject([{ code: "inexpressible", message: expect.stringContaining(name) }]);
    expect(() => compile(words, { to: "spirv", relax: true })).toThrow(name);
    expect(() => run(words, { bindings: [{ group: 0, binding: 0, data: new Uint32Array(1) }] })).toThrow(name);
  }
});
