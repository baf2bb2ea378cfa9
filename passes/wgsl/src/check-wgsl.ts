import type { ByStage } from "@nanoshade/ir";
import type { Diagnostic, Source } from "@nanoshade/pipeline";
import { diagnose, type WgslCheckOptions } from "./check.ts";
import { requireWgslCall } from "./front-end.ts";
import { type LimitsOption, withoutLimits } from "./pipelines/check-pipelines.ts";
import { asksOfPipelines, checkWgslPipelines } from "./pipelines/check-wgsl-pipelines.ts";

/**
 * Says what is wrong with WGSL: it is valid if no diagnostic is an error. It never throws at a bad shader.
 * With `entryPoint`, it also reports what choosing it would, and with `limits`, what creating each pipeline would.
 */
export function checkWgsl(
  source: Source | ByStage<Source>,
  options: WgslCheckOptions & LimitsOption = {},
): Diagnostic[] {
  if (asksOfPipelines(source, options)) return checkWgslPipelines(source, options, requireWgslCall);
  requireWgslCall(source, withoutLimits(options), "check");
  return diagnose(source as Source, options);
}
