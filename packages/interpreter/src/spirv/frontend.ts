import type { Stage } from "@nanoshade/ir";
import { ExecutionMode, ExecutionModel, StorageClass } from "@nanoshade/spirv-format";
import { Code } from "../machine/code.ts";
import type { Executable, Frontend } from "../machine/executable.ts";
import { RunError } from "../outcome.ts";
import { requireKnownHeader, requireKnownMode } from "./classes.ts";
import { FunctionCompiler } from "./functions.ts";
import { type EntryPoint, SpirvModule } from "./module.ts";
import { enumName } from "./variables.ts";

const STAGES: Readonly<Record<number, Stage | undefined>> = {
  [ExecutionModel.Vertex]: "vertex",
  [ExecutionModel.Fragment]: "fragment",
  [ExecutionModel.GLCompute]: "compute",
};

class EntryPointCompiler extends FunctionCompiler {
  compile({ id, name, model, variables }: EntryPoint): Executable {
    const { asm, module, holdings, inputs, outputs, overrides } = this;
    module.header.forEach(requireKnownHeader);
    for (const mode of module.modes) if (mode.args[0] === id) requireKnownMode(mode);
    for (const variable of variables) {
      const [storage] = module.definitionOf(variable).args;
      if (storage === StorageClass.Input || storage === StorageClass.Output) this.place(variable);
    }
    const body = this.compileFrom(id);
    const stage = STAGES[model] as Stage;
    const workgroupSize = stage === "compute" ? this.workgroupSize(id) : [1, 1, 1];
    const start = asm.label();
    asm.mark(start);
    for (const variable of this.ownVariables) this.initialize(variable);
    asm.origin = module.definitionOf(id).at;
    asm.emit(Code.Call, body);
    asm.emit(Code.Return);
    const locate = module.locate.bind(module);
    return {
      name,
      stage,
      assembler: asm,
      start,
      workgroupSize,
      subgroupSize: undefined,
      holdings,
      inputs,
      outputs,
      overrides: [...overrides.values()],
      missing: [],
      locate,
    };
  }

  private workgroupSize(entryPoint: number): number[] {
    const { module } = this;
    if (module.workgroupSize) {
      const { at } = this.operand(module.workgroupSize);
      return [0, 1, 2].map((axis) => this.asm.known(at + axis, "u32"));
    }
    for (const {
      args: [target, mode, ...sizes],
    } of module.modes) {
      if (target === entryPoint && mode === ExecutionMode.LocalSize) return sizes;
      if (target === entryPoint && mode === ExecutionMode.LocalSizeId) return sizes.map((size) => this.literal(size));
    }
    throw new RunError("malformed", "a compute entry point has no workgroup size");
  }
}

export function spirvFrontend(words: Uint32Array): Frontend {
  const module = new SpirvModule(words);
  const entries = module.entryPoints.filter(({ model }) => STAGES[model]);
  const [other] = module.entryPoints;
  if (entries.length === 0 && other) {
    throw new RunError(
      "unsupported",
      `'${other.name}' has the execution model ${enumName("ExecutionModel", other.model)}, which cannot be interpreted`,
    );
  }
  return {
    entryPoints: entries.map(({ name, model }) => ({ name, stage: STAGES[model] as Stage })),
    overrideKeys: [...module.settable].flatMap(([specId, id]) => [String(specId), module.nameOf(id)]),
    compile: (entryPoint, constants) => new EntryPointCompiler(module, constants).compile(entries[entryPoint]),
  };
}
