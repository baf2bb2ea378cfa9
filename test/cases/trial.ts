/** One case: its original, and the means to run and judge what the routes make of it. */
import { spawnSync } from "node:child_process";
import type { Dawn, WgslStage } from "../support/dawn.ts";
import { bytesOf, type Drawn, type Resources, type Written } from "../support/driver-job.ts";
import { oraclePath } from "../support/oracles.ts";
import type { SpirvTools } from "../support/spirv-tools.ts";
import type { SpirvStage, Vulkan } from "../support/vulkan.ts";
import type { SpecializationValues } from "../support/vulkan-specialization.ts";
import type { Case } from "./case.ts";
import { findDifferences, type Observed, observe, requireTelling } from "./observed.ts";
import { modulesOf } from "./original.ts";
import { resourcesOf } from "./resources.ts";

export interface Oracles {
  readonly tools: SpirvTools;
  readonly vulkan: Vulkan;
  readonly dawn: Dawn;
}

export class Trial {
  readonly testCase: Case;
  readonly oracles: Oracles;
  /** The compute stage, or the vertex and the fragment stage. */
  readonly stages: readonly SpirvStage[];
  readonly resources: Resources;
  private readonly disassembly: string;
  private readonly expected: Observed;

  constructor(testCase: Case, oracles: Oracles) {
    this.testCase = testCase;
    this.oracles = oracles;
    this.stages = modulesOf(testCase, oracles.tools).map((words) => this.stageOf(words, testCase.specialization));
    const unset = Object.keys(testCase.specialization).find(
      (id) => !this.stages.some(({ specialization = {} }) => id in specialization),
    );
    if (unset) throw new Error(`no constant has SpecId ${unset}`);
    this.disassembly = this.disassemble(this.stages);
    this.resources = this.freshResources();
    this.requireDeclaredInstructions(this.stages);
    const result = this.onVulkan(this.stages, this.resources);
    requireTelling(this.resources, result);
    this.expected = observe(this.resources, result);
  }

  freshResources(): Required<Resources> {
    return resourcesOf(this.testCase, this.disassembly);
  }

  /** Vulkan ignores a value for an id that the module lacks. */
  stageOf(words: Uint32Array, values: SpecializationValues, entryPoint = "main"): SpirvStage {
    const text = this.oracles.tools.disassemble(words);
    const given = Object.entries(values).filter(([id]) => text.includes(` SpecId ${id}\n`));
    return { words, entryPoint, specialization: Object.fromEntries(given) };
  }

  requireDeclaredInstructions(stages: readonly SpirvStage[]): void {
    const text = this.disassemble(stages);
    const problems = [
      ...this.testCase.keeps.filter((pattern) => !pattern.test(text)).map((pattern) => `nothing matches ${pattern}`),
      ...this.testCase.lacks.filter((pattern) => pattern.test(text)).map((pattern) => `something matches ${pattern}`),
    ];
    if (problems.length > 0) throw new Error(problems.join("; "));
  }

  requireAgreement(result: Written | Drawn): void {
    const differences = findDifferences(this.expected, observe(this.resources, result), this.testCase.tolerance);
    if (differences.length > 0) throw new Error(differences.join("; "));
  }

  onVulkan(stages: readonly SpirvStage[], resources: Resources): Written | Drawn {
    for (const { words } of stages) this.requireValid(words);
    const { vulkan } = this.oracles;
    const { draw, groups } = this.testCase;
    const [first, fragment] = stages;
    return fragment
      ? vulkan.draw({ ...resources, ...draw, vertex: first, fragment })
      : vulkan.dispatch({ ...resources, ...first, workgroups: [groups, 1, 1] });
  }

  onDawn([first, fragment]: readonly WgslStage[], resources: Resources): Promise<Written | Drawn> {
    const { dawn } = this.oracles;
    const { draw, groups } = this.testCase;
    return fragment
      ? dawn.draw({ ...resources, ...draw, vertex: first, fragment })
      : dawn.dispatch({ ...resources, ...first, workgroups: [groups, 1, 1] });
  }

  private disassemble(stages: readonly SpirvStage[]): string {
    return stages.map(({ words }) => this.oracles.tools.disassemble(words)).join("");
  }

  private requireValid(words: Uint32Array): void {
    const { validatorFlags } = this.testCase;
    let failure = this.oracles.tools.validate(words);
    if (failure && validatorFlags.length > 0) {
      const args = ["--target-env", "vulkan1.3", ...validatorFlags, "-"];
      const { status, stderr } = spawnSync(oraclePath("bin/spirv-val"), args, { input: bytesOf(words) });
      failure = status === 0 ? undefined : `${stderr}`;
    }
    if (failure) throw new Error(`spirv-val: ${failure}`);
  }
}
