/** Inputs and outputs. */

import { f32, isHandle, isNumeric, Scalars, type StageIo, stageIo, type Type } from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import type { Field } from "../interface.ts";
import type { Checker } from "./checker.ts";
import { allowOnly, INTERPOLATION, isAmong, type Qualifiers } from "./qualifiers.ts";
import { holds, innermost } from "./types.ts";

type Direction = "in" | "out";

/** The direction that a storage qualifier gives in this stage, if it is that of an input or an output. */
export function directionOf(c: Checker, storage: string | undefined, span: Span): Direction | undefined {
  if (!storage || !isAmong(storage, "in out attribute varying")) return undefined;
  const isOld = storage === "attribute" || storage === "varying";
  if (isOld !== (c.version === 100)) {
    throw new SourceError(
      "qualifier",
      `in ${c.dialect}, inputs and outputs are declared with ${isOld ? "'in' and 'out'" : "'attribute' and 'varying'"}`,
      span,
    );
  }
  if (c.stage === "compute" || (storage === "attribute" && c.stage !== "vertex"))
    throw new SourceError("stage", `a ${c.stage} shader cannot have a variable that is '${storage}'`, span);
  return storage === "out" || (storage === "varying" && c.stage === "vertex") ? "out" : "in";
}

/** Whether it passes between stages, and does not come from the vertex buffers or go to the targets. */
export const isVarying = (c: Checker, direction: Direction): boolean =>
  (c.stage === "vertex") === (direction === "out");

const describe = (c: Checker, direction: Direction): string => `a ${c.stage} ${direction}put`;

export const mayBeInvariant = (c: Checker, direction: Direction): boolean =>
  direction === "out" || ((c.version === 100 || !c.isEs) && c.stage === "fragment");

export function allowForStageVariable(c: Checker, direction: Direction, qualifiers: Qualifiers, span: Span): void {
  const varies = isVarying(c, direction);
  const allowed = [
    "precise",
    varies ? INTERPOLATION : direction === "out" && "index",
    (!varies || c.version > 300) && "location component",
    mayBeInvariant(c, direction) && "invariant",
  ];
  allowOnly(qualifiers, describe(c, direction), allowed.filter(Boolean).join(" "), span);
  const refinement = ["component", "index"].find((item) => qualifiers.items.has(item));
  if (refinement && !qualifiers.items.has("location"))
    throw new SourceError("qualifier", `'${refinement}' needs a 'location' beside it`, span);
}

/** What an input or an output of this type would wrongly be. */
function faultOf(c: Checker, direction: Direction, type: Type): string | undefined {
  const element = innermost(type);
  if (holds(type, (part) => isHandle(part) || part.bit === Scalars.bool))
    return "be or hold a boolean, a sampler or an image";
  if (c.version === 100 && element.bit !== Scalars.f32) return "be of anything but floats";
  if (!isVarying(c, direction)) {
    if (element.kind === "struct") return "be a structure";
    if (direction === "out" && element.kind === "matrix") return "be a matrix";
    if (direction === "in" && c.isEs && type.kind === "array") return "be an array";
  }
  const nests = (part: Type): boolean => part.kind === "array" || part.kind === "struct";
  const isNested =
    type.kind === "array"
      ? nests(type.element)
      : type.kind === "struct" && type.members.some((member) => nests(member.type));
  return c.isEs && isNested ? "be an array or a structure that holds another" : undefined;
}

export function checkStageVariable(
  c: Checker,
  direction: Direction,
  { name, type, qualifiers, span }: Pick<Field, "name" | "type" | "qualifiers" | "span">,
): void {
  const fault = faultOf(c, direction, type);
  if (fault) throw new SourceError("invalid-type", `${describe(c, direction)} cannot ${fault}`, span);
  const isInterpolated = isVarying(c, direction) && (c.isEs || direction === "in") && !qualifiers.has("flat");
  if (isInterpolated && holds(type, (part) => isNumeric(part) && part.scalar !== f32))
    throw new SourceError("qualifier", `'${name}' holds integers, so it must be 'flat'`, span);
}

export function ioOf(c: Checker, { type, layout, qualifiers }: Pick<Field, "type" | "layout" | "qualifiers">): StageIo {
  return stageIo({
    invariant: qualifiers.has("invariant") || undefined,
    location: layout.location,
    component: layout.component,
    blendSource: layout.index,
    interpolation: qualifiers.has("flat") ? "flat" : qualifiers.has("noperspective") ? "linear" : undefined,
    sampling: qualifiers.has("sample") ? "sample" : qualifiers.has("centroid") ? "centroid" : undefined,
    members: type.kind === "struct" ? c.fields.get(type)?.map((field) => ioOf(c, field)) : undefined,
  });
}

/** The rules that hold among all the outputs of a fragment shader. */
export function checkFragmentOutputs(c: Checker): void {
  const outputs = c.shared.filter(({ storage, name }) => storage === "out" && !name.startsWith("gl_"));
  const unplaced = c.isEs && outputs.length > 1 && outputs.find(({ layout }) => layout.location === undefined);
  if (unplaced)
    throw new SourceError(
      "qualifier",
      `there are several outputs, so '${unplaced.name}' needs a location`,
      unplaced.span,
    );
  const [color, data] = ["gl_FragColor", "gl_FragData"].map((name) => c.builtinVariables.get(name)?.shared);
  if (color?.isUsed && data?.isUsed)
    throw new SourceError(
      "assignment",
      "a shader cannot use both 'gl_FragColor' and 'gl_FragData'",
      Math.max(color.span, data.span),
    );
}
