import { expect, test } from "vitest";
import { BARRIER, drafted, load, store, when } from "../../../../test/support/guarantees.ts";
import { ported } from "../../../../test/support/legalize.ts";
import { validWgsl } from "../../../../test/support/reading.ts";
import { fixture } from "../../../../test/support/spirv-fixture.ts";

const guardedBy = (read) =>
  drafted((draft) =>
    when(
      draft,
      () => read(draft),
      () => draft.act(BARRIER),
    ),
  );
const through = (storage, source) => (draft) => {
  const variable = draft.declare(`OpVariable %_ptr_${storage}_uint ${storage}`, "kept");
  draft.act(`OpStore %${variable} %${source(draft)}`);
  return draft.compute(`OpLoad %uint %${variable}`);
};
const input = (name) => (draft) => {
  const variable = draft.declare("OpVariable %_ptr_Input_v3uint Input");
  draft.note(`OpDecorate %${variable} BuiltIn ${name}`);
  // In a workgroup of one invocation, nothing varies.
  draft.note("OpExecutionMode %main LocalSize 2 1 1");
  return draft.compute(`OpCompositeExtract %uint %${draft.compute(`OpLoad %v3uint %${variable}`)} 0`);
};
const besideAWrite = (draft) => {
  store(draft, 1);
  return load(draft, 0);
};

test.each([
  ["a private variable", through("Private", input("WorkgroupId")), /^ +var kept/m],
  ["a workgroup variable", through("Workgroup", input("WorkgroupId")), /if workgroupUniformLoad\(&kept/],
  ["a buffer that nothing writes", (draft) => load(draft, 0), /var<storage, read> buffer/],
  ["a buffer that is written", besideAWrite, /if as_uniform\(buffer/],
])("a barrier that depends on %s is shown to be uniform", (_, read, pattern) => {
  expect(validWgsl(fixture(guardedBy(read)))).toMatch(pattern);
});

test("one that depends on the invocation is still refused", () => {
  expect(() => ported(guardedBy(through("Private", input("LocalInvocationId"))))).toThrow("may not be uniform");
  const ownWord = (draft) => {
    store(draft, 1);
    const pointer = `OpAccessChain %_ptr_StorageBuffer_uint %buffer %uint_0 %${input("LocalInvocationId")(draft)}`;
    return draft.compute(`OpLoad %uint %${draft.compute(pointer)}`);
  };
  expect(() => ported(guardedBy(ownWord))).toThrow("may not be uniform");
});
