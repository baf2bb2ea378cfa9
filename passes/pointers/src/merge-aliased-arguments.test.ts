import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { mergeAliasedArguments } from "./merge-aliased-arguments.ts";

test("copies a function that is given one variable twice", () => {
  const shader = {
    declarations: `
      %Add = OpTypeFunction %void %_ptr_Function_uint %_ptr_Function_uint
      %add = OpFunction %void None %Add
      %a = OpFunctionParameter %_ptr_Function_uint
      %b = OpFunctionParameter %_ptr_Function_uint
      %start = OpLabel
      %x = OpLoad %uint %a
      %y = OpLoad %uint %b
      %sum = OpIAdd %uint %x %y
      OpStore %a %sum
      OpReturn
      OpFunctionEnd`,
    body: `
      %n = OpVariable %_ptr_Function_uint Function %uint_1
      %none = OpFunctionCall %void %add %n %n`,
  };
  expect(after(mergeAliasedArguments, shader)).toMatchInlineSnapshot(`
    "
    fn add(a: ptr<function, u32>) {
      *a += *a;
    }

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      var n = 1u;
      add(&n);
    }
    "
  `);
});

test("copies a function that is given a global", () => {
  const shader = {
    declarations: `
      %n = OpVariable %_ptr_Private_uint Private
      %m = OpVariable %_ptr_Private_uint Private
      %Add = OpTypeFunction %void %_ptr_Private_uint %_ptr_Private_uint
      %add = OpFunction %void None %Add
      %a = OpFunctionParameter %_ptr_Private_uint
      %b = OpFunctionParameter %_ptr_Private_uint
      %start = OpLabel
      %x = OpLoad %uint %a
      %y = OpLoad %uint %b
      %sum = OpIAdd %uint %x %y
      OpStore %a %sum
      OpReturn
      OpFunctionEnd`,
    body: `
      %none = OpFunctionCall %void %add %n %m`,
  };
  expect(after(mergeAliasedArguments, shader)).toMatchInlineSnapshot(`
    "
    var<private> n: u32;
    var<private> m: u32;

    fn add() {
      n += m;
    }

    @compute @workgroup_size(1u, 1u, 1u)
    fn main() {
      add();
    }
    "
  `);
});
