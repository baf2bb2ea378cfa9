import { check, compile } from "nanoshade";
import { expect, test } from "vitest";
import { lostBy } from "../../../../test/support/guarantees.ts";

const using = (component, body, sampling = "Sample") => ({
  stage: "Fragment",
  annotations: `OpDecorate %at BuiltIn FragCoord\nOpDecorate %in Location 0\nOpDecorate %in ${sampling}\nOpDecorate %out Location 0`,
  declarations: `%at = OpVariable %_ptr_Input_v4float Input
    %in = OpVariable %_ptr_Input_float Input
    %out = OpVariable %_ptr_Output_float Output`,
  body: `%p = OpLoad %v4float %at\n%x = OpCompositeExtract %float %p ${component}\n%y = ${body}\nOpStore %out %y`,
});

test("only a use that can tell places within a pixel apart is refused", () => {
  const [copy, floor] = ["OpCopyObject %float %x", "OpExtInst %float %glsl Floor %x"];
  expect([using(0, copy), using(2, floor)].map(lostBy)).toEqual([["sample-position"], ["sample-position"]]);
  expect([using(0, floor), using(3, copy), using(0, copy, "Centroid")].map(lostBy)).toEqual([[], [], []]);
});

test("what came from WGSL has moved its position to the centre, and ports back", () => {
  const source =
    "@fragment fn main(@builtin(position) at: vec4f, @builtin(sample_index) n: u32) -> @location(0) vec4f { return at; }";
  for (const optimize of [false, true]) expect(check(compile(source, { to: "spirv", optimize }).output)).toEqual([]);
});
