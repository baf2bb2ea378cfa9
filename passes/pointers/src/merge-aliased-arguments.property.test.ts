import { checkPass } from "@nanoshade/testing";
import { test } from "vitest";
import { checkedOn, upTo } from "../../../test/support/legalize.ts";
import { programsOf } from "../../../test/support/spirv-programs.ts";
import { mergeAliasedArguments } from "./merge-aliased-arguments.ts";

const programs = programsOf((draft) => {
  const { random } = draft;
  const space = random.pick(["Function", "Private"]);
  const pointer = `%_ptr_${space}_uint`;
  const variables = [2, 3, 5].map((value) => {
    const variable = `OpVariable ${pointer} ${space} %uint_${value}`;
    return space === "Private" ? draft.declare(variable) : draft.compute(variable);
  });
  draft.declarations += `%Pair = OpTypeFunction %void ${pointer} ${pointer}
    %inner = OpFunction %void None %Pair
    %a = OpFunctionParameter ${pointer}
    %b = OpFunctionParameter ${pointer}
    %innerStart = OpLabel
    %old = OpLoad %uint %a
    OpStore %a %uint_7
    %other = OpLoad %uint %b
    %product = OpIMul %uint %old %other
    OpStore %a %product
    OpReturn
    OpFunctionEnd
    %outer = OpFunction %void None %Pair
    %c = OpFunctionParameter ${pointer}
    %d = OpFunctionParameter ${pointer}
    %outerStart = OpLabel
    %none = OpFunctionCall %void %inner %d %c
    OpReturn
    OpFunctionEnd`;
  for (let calls = 0; calls < 4; calls++) {
    draft.compute(
      `OpFunctionCall %void %${random.pick(["inner", "outer"])} %${random.pick(variables)} %${random.pick(variables)}`,
    );
  }
  for (const [position, variable] of variables.entries())
    draft.act(`OpCopyMemory %${draft.word(position)} %${variable}`);
});

test("keeps the behaviour of its input", () => {
  checkPass(mergeAliasedArguments, checkedOn(programs));
});

test("keeps the behaviour of the SPIR-V", () => {
  checkPass(upTo(mergeAliasedArguments), checkedOn(programs));
});
