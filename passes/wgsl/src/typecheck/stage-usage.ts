import type { Global, PointerType, Stage } from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import type { FunctionInfo } from "./checker.ts";

/** Only a fragment shader has the neighbours from which a mip level is worked out. */
const REMEDIES = new Map([
  ["'textureSample'", ": write textureSampleLevel(…, 0), or textureLoad"],
  ["'textureSampleBias'", ": write textureSampleLevel, with the level in place of the bias"],
  ["'textureSampleCompare'", ": write textureSampleCompareLevel"],
]);

function forbiddenResource({ symbol }: Global, stage: Stage): string | undefined {
  const { space, access, element } = symbol.type as PointerType;
  if (space === "workgroup" && stage !== "compute") return "workgroup variable";
  if (stage !== "vertex") return undefined;
  if (element.kind === "texture") return element.access === "read" ? undefined : "writable texture";
  return space === "storage" && access !== "read" ? "writable storage buffer" : undefined;
}

/** A key for a resource's place. The usual ones are small numbers, which cost less than a string. */
function slotOf({ group, binding = 0 }: Global): number | string {
  if (group === undefined) return "immediate";
  return group < 1024 && binding < 1024 ? group * 1024 + binding : `${group} ${binding}`;
}

/** Checks that an entry point, with all that it calls, does only what its stage allows, and has no two resources in one place. */
export function checkStageUsage(entry: FunctionInfo, stage: Stage): void {
  const { name, symbol } = entry.header;
  const fail = (message: string, span: Span): SourceError =>
    new SourceError("entry-point", message, span, [
      { message: `it is part of the entry point '${name}'`, span: symbol.span },
    ]);
  const slots = new Map<number | string, Global>();
  const reached = new Set([entry]);
  for (const { calls, resources, restrictions } of reached) {
    for (const { callee } of calls) reached.add(callee);
    for (const { what, stages, span } of restrictions) {
      if (!stages.includes(stage))
        throw fail(`${what} cannot be used in a ${stage} shader${REMEDIES.get(what) ?? ""}`, span);
    }
    for (const { global, span } of resources) {
      const forbidden = forbiddenResource(global, stage);
      if (forbidden) throw fail(`the ${forbidden} '${global.name}' cannot be used in a ${stage} shader`, span);
      const { space } = global.symbol.type as PointerType;
      if (space === "workgroup") continue;
      const slot = slotOf(global);
      const other = slots.get(slot) ?? global;
      if (other !== global) {
        const place =
          space === "immediate" ? "the immediate space" : `@group(${global.group}) @binding(${global.binding})`;
        throw fail(`'${global.name}' and '${other.name}' are both in ${place}`, span);
      }
      slots.set(slot, global);
    }
  }
}
