import { expect, test } from "vitest";
import { drafted, store } from "../../../test/support/guarantees.ts";
import { ported } from "../../../test/support/legalize.ts";

test("each caller returns once its callee has killed", () => {
  const shader = {
    stage: "Fragment",
    declarations: "%clip = OpFunction %void None %thunk\n%start = OpLabel\nOpKill\nOpFunctionEnd",
    body: `%call = OpFunctionCall %void %clip\n${drafted((draft) => store(draft, 0)).body}`,
  };
  expect(ported(shader)).toMatch(
    /fn clip\(\) \{\s*discard;\s*killed = true;\s*\}[\s\S]*clip\(\);\s*if (killed \{\s*return;\s*\}|!killed \{)\s*buffer/,
  );
});
