import {
  droppedBindings,
  eachStage,
  type FixedOverride,
  fixedOverrides,
  type MovedBinding,
  mapStages,
  movedBindings,
  type OfferedOverride,
  offeredOverrides,
  type RelaxedGuarantee,
  relaxedGuarantees,
} from "@nanoshade/ir";
import { CompileError, type RunResult } from "@nanoshade/pipeline";
import {
  type Circumstances,
  type CompileResult,
  type LinkOptions,
  type LinkResult,
  namesByStage,
  withLazy,
} from "@nanoshade/routes";
import { type Renaming, renamings } from "@nanoshade/text";
import { diagnose } from "./check.ts";
import type { TargetOption } from "./grammar/target.ts";
import type { WgslOptions } from "./options.ts";
import { type WebGpuRequirements, webGpuRequirements } from "./requirements.ts";

/** What `compile` gives for `to: "wgsl"`. */
export interface WgslResult extends CompileResult<string> {
  /** The entry points and overrides that could not keep their names. */
  readonly renamed: Renaming[];
  /** For SPIR-V input: every binding that moved or was added. */
  readonly bindings: MovedBinding[];
  /** For SPIR-V input: the specialization constants that became overrides, and those that can no longer be set. */
  readonly overrides: OfferedOverride[];
  readonly fixedOverrides: FixedOverride[];
  /** The guarantees that `relax` gave up. */
  readonly relaxed: RelaxedGuarantee[];
  /** What the output needs of a WebGPU device and of its browser. */
  readonly requires: WebGpuRequirements;
}

/** Only the front end knows what each feature of a target allows, so a translation is shown to it. */
function requireSupported({ output, diagnostics }: RunResult<string>, { target }: TargetOption): void {
  const errors = diagnose(output, { target }).filter(({ severity }) => severity === "error");
  const unplaced = errors.map((error) => {
    const message = `${error.message} (in the translation: ${output.split("\n")[error.line - 1]?.trim().slice(0, 200)})`;
    return { ...error, message, line: 0, column: 0, offset: 0, length: 0, notes: [] };
  });
  if (errors.length > 0) throw new CompileError([...diagnostics, ...unplaced]);
}

interface Moves {
  readonly renamed: Renaming[];
  readonly bindings: MovedBinding[];
}

/** An entry point may be renamed after its stage, and then again by the printer. The host hears of it once. */
function linkedMoves(run: RunResult<string>, { renamed, bindings }: Moves, options: LinkOptions): LinkResult & Moves {
  const printed = (name: string): string =>
    renamed.find(({ kind, from }) => kind === "entry-point" && from === name)?.to ?? name;
  const renamings = mapStages(
    namesByStage(run, options),
    (names): Renaming => ({ kind: "entry-point", from: names[0], to: printed(names[names.length - 1]) }),
  );
  const dropped = new Set(run.recorded(droppedBindings).map(({ group, binding }) => `${group} ${binding}`));
  return {
    entryPoints: mapStages(renamings, ({ to }) => to),
    renamed: [
      ...eachStage(renamings).flatMap(([, renaming]) => (renaming.from === renaming.to ? [] : [renaming])),
      ...renamed.filter(({ kind }) => kind !== "entry-point"),
    ],
    bindings: bindings.filter(({ to }) => !dropped.has(`${to.group} ${to.binding}`)),
  };
}

export function wgslResult(
  run: RunResult<string>,
  { options, isLinked, isLegalized }: Circumstances<WgslOptions>,
): WgslResult {
  if (options.target && isLegalized) requireSupported(run, options);
  const { output, diagnostics, recorded } = run;
  const result = {
    output,
    diagnostics,
    renamed: recorded(renamings),
    bindings: recorded(movedBindings),
    overrides: recorded(offeredOverrides),
    fixedOverrides: recorded(fixedOverrides),
    relaxed: recorded(relaxedGuarantees),
  };
  const whole = isLinked ? { ...result, ...linkedMoves(run, result, options) } : result;
  return withLazy(whole, "requires", () => webGpuRequirements(output));
}
