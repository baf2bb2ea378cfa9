import { definePass, partCount, type ScalarType, scalarOf, storedType, withPlace } from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { firstUse, type IoVariable, interfaceFinder, isOutput, leavesOf, stagePairOf } from "@nanoshade/transform";
import { componentsRead } from "./components-read.ts";

/** One number that passes from stage to stage. */
interface Component {
  readonly variable: IoVariable;
  readonly location: number;
  readonly component: number;
  /** Its position in the variable's own vector. */
  readonly position: number;
  readonly scalar: ScalarType;
}

function componentsOf(variable: IoVariable): Component[] {
  const { location, component = 0 } = variable.io;
  if (location === undefined) return [];
  return leavesOf(storedType(variable.symbol.type)).flatMap(({ type }, i) =>
    Array.from({ length: partCount(type) }, (_, position) => ({
      variable,
      location: location + i,
      component: component + position,
      position,
      scalar: scalarOf(type),
    })),
  );
}

const placeOf = ({ location, component }: Component): number => 4 * location + component;
const titleOf = ({ variable: { name, symbol } }: Component): string => `'${name}' (${storedType(symbol.type).name})`;

function mismatch(input: Component, outputs: ReadonlyMap<number, Component>): string | undefined {
  const output = outputs.get(placeOf(input));
  if (output?.scalar === input.scalar) return undefined;
  const beside = output ?? [0, 1, 2, 3].map((i) => outputs.get(4 * input.location + i)).find(Boolean);
  const reads = `the fragment stage reads ${titleOf(input)} at location ${input.location}`;
  if (!beside) return `${reads}, where the vertex stage has no output`;
  const lack = output ? "" : `, which leaves out component ${input.component}`;
  return `${reads}, where the vertex stage writes ${titleOf(beside)}${lack}`;
}

/**
 * Vulkan joins two stages by location and component, however each groups them. A component that is read, and has no
 * output of its type, has no value that a translation could keep. This changes nothing.
 *
 * Accepts: `@location(0) var<output> n: vec4f;` with `@location(0) var<input> n: vec3f;`
 * Rejects: `@location(0) var<output> n: vec3i;` with `@location(0) var<input> n: vec3f;`
 */
export const checkStageInterface = definePass({
  name: "check-stage-interface",
  summary: "Refuses a fragment stage that reads what the vertex stage does not give",
  requires: ["io-block"],
  run(tree, context) {
    const pair = stagePairOf(tree);
    if (!pair) return tree;
    const interfaceOf = interfaceFinder(tree);
    const written = interfaceOf(pair.vertex).filter(isOutput).flatMap(componentsOf);
    const outputs = new Map(written.map((output) => [placeOf(output), output]));
    const read = componentsRead(tree.functions);
    for (const input of interfaceOf(pair.fragment).filter((variable) => !isOutput(variable))) {
      const problem = componentsOf(input)
        .filter(({ position }) => (read.get(input.symbol) ?? 0) & (1 << position))
        .map((component) => mismatch(component, outputs))
        .find(Boolean);
      if (!problem) continue;
      const span = firstUse(tree.functions, input.symbol);
      context.report(new SourceError("link", withPlace(tree, problem, span), span));
    }
    return tree;
  },
});
