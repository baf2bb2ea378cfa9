import { compile, reflect } from "nanoshade";
import { expect, test } from "vitest";
import { checkLinkedUpTo, forRandomPairs } from "../../../test/support/linking.ts";
import { matchStageInterface } from "./match-stage-interface.ts";

test("keeps the pixel", () => {
  checkLinkedUpTo(matchStageInterface);
});

test("gives each input an output that WebGPU takes for it", () => {
  const located = (variables) =>
    variables.filter(({ location }) => location !== undefined).map((variable) => ({ ...variable, name: "" }));
  forRandomPairs((pair) => {
    const [vertex, fragment] = reflect(compile(pair, { to: "wgsl" }).output).entryPoints;
    expect(located(vertex.outputs)).toEqual(expect.arrayContaining(located(fragment.inputs)));
    expect(located(vertex.outputs).filter(({ location }) => location > 15)).toEqual([]);
  });
});
