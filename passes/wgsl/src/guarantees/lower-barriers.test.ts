import { expect, test } from "vitest";
import { BARRIER, BUFFER_FENCE, drafted, load, rewritten, store, when } from "../../../../test/support/guarantees.ts";
import { after, ported } from "../../../../test/support/legalize.ts";
import { validWgsl } from "../../../../test/support/reading.ts";
import { fixture } from "../../../../test/support/spirv-fixture.ts";
import { lowerBarriers } from "./lower-barriers.ts";

const fenced = drafted((draft) => {
  when(
    draft,
    () => load(draft, 0),
    () => draft.act(BUFFER_FENCE),
  );
  draft.act(BARRIER);
});

test("a fence in a branch does not wait there, and the next barrier orders its memory", () => {
  expect(after(lowerBarriers, fenced)).toMatch(/\{\s*\}\s*workgroupBarrier\(\);\s*storageBarrier\(\);/);
});

test("in SPIR-V it stays a fence, with its scope and its semantics", () => {
  expect(rewritten(fenced, true)).toMatch(
    /OpMemoryBarrier %uint_1 %uint_72[\s\S]*OpControlBarrier %uint_2 %uint_2 %uint_264/,
  );
});

test("a barrier of a subgroup is kept in SPIR-V, and refused in WGSL", () => {
  const shader = { body: "OpControlBarrier %uint_3 %uint_3 %uint_264" };
  expect(rewritten(shader)).toContain(shader.body);
  expect(() => ported(shader, { relax: true })).toThrow("a control barrier of Subgroup scope");
});

test("a fence on all memory needs no textureBarrier where there is no image", () => {
  const shader = drafted((draft) => {
    draft.act(`OpMemoryBarrier %uint_1 %${draft.declare("OpConstant %uint 3400")}`);
    draft.act(BARRIER);
  });
  expect(after(lowerBarriers, shader).match(/\w+Barrier/g)).toEqual(["workgroupBarrier", "storageBarrier"]);
});

test("a barrier orders coherent buffers, though no fence asks for that", () => {
  const barriersWith = (...decorations) =>
    validWgsl(
      fixture(
        drafted((draft) => {
          for (const decoration of decorations) draft.note(`OpDecorate %buffer ${decoration}`);
          store(draft, 0);
          draft.act(BARRIER);
        }),
      ),
    ).match(/\w+Barrier/g);
  expect([barriersWith(), barriersWith("Coherent")]).toEqual([
    ["workgroupBarrier"],
    ["workgroupBarrier", "storageBarrier"],
  ]);
});
