/** Asks Dawn whether it would make a pipeline, with the layout, buffers and targets that the shader asks for. */
import type { EntryPointInfo, StageVariable } from "nanoshade";

const scalarOf = ({ type }: StageVariable): string => (type.element ?? type).name;
const located = (variables: readonly StageVariable[]): StageVariable[] =>
  variables.filter(({ location }) => location !== undefined);

export interface Stages {
  readonly source: string;
  readonly constants: Record<string, number>;
  /** A compute or a vertex entry point, and perhaps a fragment one. */
  readonly entries: readonly EntryPointInfo[];
}

function create(device: GPUDevice, { source, constants, entries: [first, second] }: Stages): void {
  const module = device.createShaderModule({ code: source });
  const stage = ({ name }: EntryPointInfo): GPUProgrammableStage => ({ module, entryPoint: name, constants });
  if (first.stage === "compute") return void device.createComputePipeline({ layout: "auto", compute: stage(first) });
  const attributes = located(first.inputs).map((input) => ({
    shaderLocation: input.location as number,
    offset: 0,
    format: ({ i32: "sint32", u32: "uint32" }[scalarOf(input)] ?? "float32") as GPUVertexFormat,
  }));
  // A shader may write to a target that is not there.
  device.createRenderPipeline({
    layout: "auto",
    vertex: { ...stage(first), buffers: [{ arrayStride: 4, attributes }] },
    fragment: second && { ...stage(second), targets: [] },
    depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" },
  });
}

/** What Dawn objects to, if anything. */
export async function pipelineProblem(device: GPUDevice, stages: Stages): Promise<string | undefined> {
  device.pushErrorScope("validation");
  create(device, stages);
  return (await device.popErrorScope())?.message;
}
