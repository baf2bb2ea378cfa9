import type { Interface, Resource, StageVariable } from "../interface.ts";
import type { Executable, Port } from "./executable.ts";
import { isDerived } from "./stage-io.ts";

const withoutRegisters = ({ at, ...variable }: Port): StageVariable => variable;
const bySlot = (a: Resource, b: Resource): number => a.group - b.group || a.binding - b.binding;

export function describeExecutable({
  name,
  stage,
  subgroupSize,
  holdings,
  inputs,
  outputs,
  overrides,
}: Executable): Interface {
  return {
    name,
    stage,
    subgroupSize,
    resources: holdings.filter((holding) => "binding" in holding).sort(bySlot),
    immediates: holdings.find((holding) => holding.kind === "immediates")?.layout,
    inputs: inputs.filter((port) => !isDerived(port)).map(withoutRegisters),
    outputs: outputs.map(withoutRegisters),
    overrides,
  };
}
