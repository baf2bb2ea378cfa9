import { expect, test } from "vitest";
import { block, linkedText, pairOf } from "../../../test/support/linking.ts";
import { shareDeclarations } from "./share-declarations.ts";

test("declares once what both stages declare", () => {
  expect(
    linkedText(shareDeclarations, pairOf([block("a", "Uniform")], [block("b", "Uniform")])),
  ).toMatchInlineSnapshot(`
    "
    struct Data {
      member0: u32,
    }

    @group(0) @binding(0) var<uniform> a: Data;

    @vertex
    fn vertexMain() -> @builtin(position) vec4f {
      var position: vec4f;
      _ = a.member0;
      return position;
    }

    @fragment
    fn fragmentMain() {
      _ = a.member0;
    }
    "
  `);
});

test("keeps apart two structures of one name", () => {
  const late = block("b", "Uniform");
  const pair = pairOf(
    [block("a", "Uniform")],
    [{ ...late, annotations: late.annotations.replace("Offset 0", "Offset 4") }],
  );
  expect(linkedText(shareDeclarations, pair)).toMatch(
    /@binding\(0\) var<uniform> a: Data;\n.*@binding\(0\) var<uniform> b: Data_1;/,
  );
});
