import { expect, test } from "vitest";
import {
  drafted,
  float,
  loadFloat,
  lostBy,
  rewritten,
  store,
  storeFloat,
} from "../../../../test/support/guarantees.ts";
import { ported } from "../../../../test/support/legalize.ts";

const withMode = (mode, write, stage = "GLCompute") => ({
  ...drafted(write),
  stage,
  annotations: `OpExecutionMode %main ${mode}`,
});
const doubles = (draft) => storeFloat(draft, 0, float(draft, "OpFMul", loadFloat(draft, 0), "float_2"));
const elects = (draft) => store(draft, 0, draft.compute("OpGroupNonUniformBroadcastFirst %uint %uint_3 %uint_1"));
const stores = (draft) => store(draft, 0);

test.each([
  ["DenormPreserve 32", doubles, stores, "GLCompute"],
  ["RoundingModeRTZ 32", doubles, stores, "GLCompute"],
  ["MaximallyReconvergesKHR", elects, doubles, "GLCompute"],
  ["EarlyFragmentTests", stores, () => {}, "Fragment"],
])("%s is kept in SPIR-V, and is lost in WGSL only where it governs something", (mode, governed, other, stage) => {
  expect(rewritten(withMode(mode, governed, stage), true)).toMatch(new RegExp(`OpExecutionMode %\\w+ ${mode}`));
  expect(lostBy(withMode(mode, governed, stage))).toEqual(["execution-mode"]);
  expect(lostBy(withMode(mode, other, stage))).toEqual([]);
});

test("nothing is folded under another rounding mode", () => {
  const third = withMode("RoundingModeRTZ 32", (draft) =>
    storeFloat(draft, 0, float(draft, "OpFDiv", "float_1", "float_3")),
  );
  expect(rewritten(third, true)).toContain("OpFDiv");
});

test("a promise about depth moves to the output, if the target has that", () => {
  const shader = {
    stage: "Fragment",
    annotations:
      "OpExecutionMode %main DepthReplacing\nOpExecutionMode %main DepthGreater\nOpDecorate %depth BuiltIn FragDepth",
    declarations: "%depth = OpVariable %_ptr_Output_float Output",
    body: "OpStore %depth %float_1",
  };
  expect(ported(shader)).toContain("@builtin(frag_depth, greater)");
  expect(ported(shader, { target: { languageFeatures: [] } })).toContain("@builtin(frag_depth)");
});
