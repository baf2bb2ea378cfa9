import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn } from "../../../../test/support/legalize.ts";
import { programsOf } from "../../../../test/support/spirv-programs.ts";
import { mendInterpolation } from "./mend-interpolation.ts";

/** Passes an input on to an output that has an interpolation, which only a vertex shader's may. */
const programs = programsOf((draft) => {
  const { random } = draft;
  draft.stage = random.pick(["Vertex", "Fragment"]);
  const type = random.pick(["float", "v3float", "int", "v2uint"]);
  const [input, output] = ["Input", "Output"].map((space) =>
    draft.declare(`OpVariable %_ptr_${space}_${type} ${space}`),
  );
  draft.note(`OpDecorate %${input} Location 0\nOpDecorate %${output} Location 0`);
  draft.note(`OpDecorate %${output} ${random.pick(["Flat", "NoPerspective", "Centroid"])}`);
  draft.act(`OpCopyMemory %${output} %${input}`);
});

test("keeps the behaviour of its input", () => {
  checkPass(mendInterpolation, checkedOn(programs));
});
