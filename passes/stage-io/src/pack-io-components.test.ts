import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { after } from "../../../test/support/legalize.ts";
import { input, stage, unreadInput } from "../../../test/support/linking.ts";
import { packIoComponents } from "./pack-io-components.ts";

test("joins two inputs at one location", () => {
  const shader = {
    stage: "Fragment",
    annotations: `
      OpDecorate %uv Location 0
      OpDecorate %fade Location 0
      OpDecorate %fade Component 2`,
    declarations: `
      %uv = OpVariable %_ptr_Input_v2float Input
      %fade = OpVariable %_ptr_Input_float Input`,
    body: `
      %a = OpLoad %v2float %uv
      %b = OpLoad %float %fade
      %faded = OpVectorTimesScalar %v2float %a %b`,
  };
  expect(after(packIoComponents, shader)).toMatchInlineSnapshot(`
    "
    var<private> uv: vec2f;
    var<private> fade: f32;
    @location(0) var<input> location0: vec3f;

    @fragment
    fn main() {
      uv.x = location0.x;
      uv.y = location0.y;
      fade = location0.z;
      _ = uv * fade;
    }
    "
  `);
});

const [low, high] = [
  ["low", "v2float", "Location 0"],
  ["high", "v2float", "Location 0", "Component 2"],
];

test.each([
  [input, unreadInput],
  [unreadInput, input],
])("the width does not depend on which input is read (%#)", (first, second) => {
  const { output } = compile(stage("Fragment", first(...low), second(...high)), { to: "wgsl" });
  expect(output).toContain("fn main(@location(0) location0: vec4f)");
});

test("a location of which nothing is read is left out", () => {
  expect(compile(stage("Fragment", unreadInput(...low), unreadInput(...high)), { to: "wgsl" }).output).toContain(
    "fn main()",
  );
});

test("refuses components that are interpolated in different ways", () => {
  expect(() => compile(stage("Fragment", input(...low), input(...high, "Flat")), { to: "wgsl" })).toThrow(
    "do not make one vector",
  );
});
