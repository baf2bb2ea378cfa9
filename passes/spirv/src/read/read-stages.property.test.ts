import { assemble, disassemble } from "@nanoshade/spirv-format";
import { compile, reflect } from "nanoshade";
import { expect, test } from "vitest";
import { forRandomPairs, linkedUpTo, pixelOf } from "../../../../test/support/linking.ts";
import { readStages } from "./read-stages.ts";

test("keeps the pixel", () => {
  forRandomPairs((pair) => {
    expect(pixelOf(linkedUpTo(readStages).run(pair, { verify: true }).output)).toEqual(pixelOf(pair));
  });
});

test("takes each stage from a module that has both under one name", () => {
  forRandomPairs((pair) => {
    const { output } = compile(compile(pair, { to: "wgsl" }).output, { to: "spirv" });
    const both = assemble(disassemble(output).replace(/(OpEntryPoint \w+ %\w+) "\w+"/g, '$1 "main"'));
    const options = { to: "wgsl", entryPoints: { vertex: "main", fragment: "main" } };
    const { entryPoints } = reflect(compile({ vertex: both, fragment: both }, options).output);
    expect(entryPoints.map(({ stage }) => stage)).toEqual(["vertex", "fragment"]);
  }, 3);
});
