import { expect, test } from "vitest";
import { assemble } from "./assemble.ts";
import { BuiltIn, Dim, Glsl, ImageOperands, Op } from "./generated/enums.ts";
import { spirvLanguage } from "./language.ts";
import { nameOf, opcodeName, valueNamed } from "./names.ts";

test.each(Object.entries({ Op, Glsl, BuiltIn, Dim, ImageOperands }))("each %s has its name", (kind, values) => {
  for (const [name, value] of Object.entries(values))
    expect([nameOf(kind, value), valueNamed(kind, name)]).toEqual([name, value]);
});

test("what only some Vulkan devices have is named too", () => {
  expect([4445, 5294, 60_000].map(opcodeName)).toEqual(["OpTraceRayKHR", "OpEmitMeshTasksEXT", "opcode 60000"]);
});

test("the language prints one instruction to a line", () => {
  expect(spirvLanguage.print(assemble("%1 = OpTypeBool\n%2 = OpTypeVector %1 3"))).toBe(
    "OpTypeBool 1\nOpTypeVector 2 1 3\n",
  );
});
