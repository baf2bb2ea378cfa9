/** Qualifiers that stand without a declaration. */

import { brokenGrid, type Expression, make, u32 } from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { variableNamed } from "./expressions.ts";
import { isPlace } from "./operand.ts";
import { rootSymbol } from "./order.ts";
import { allowOnly, invalid, type Qualifiers, readQualifiers } from "./qualifiers.ts";
import { specializationConstant } from "./specialization.ts";
import { mayBeInvariant } from "./stage-variables.ts";

function setWorkgroupSize(c: Checker, { items }: Qualifiers, span: Span): void {
  const sizes = ["x", "y", "z"].map((axis, i): Expression => {
    const [size, id] = [items.get(`local_size_${axis}`), items.get(`local_size_${axis}_id`)];
    const earlier = c.workgroupSize?.[i];
    if (size?.value === 0) throw invalid("a workgroup size must be at least 1", size.span);
    const known = earlier?.kind === "constant" ? earlier.op.value : 1;
    const value = size?.value ?? known;
    if (earlier && value !== known && (c.isEs || known !== 1))
      throw invalid("the workgroup size differs from the one that was declared earlier", span);
    if (id)
      return specializationConstant(
        c,
        { text: `workgroup_size_${axis}`, span: id.span },
        id.value,
        make.constant(u32, value, span),
      );
    return earlier && !size ? earlier : make.constant(u32, value, span);
  });
  const excess = brokenGrid(sizes);
  if (excess) throw new SourceError("limit", excess, span);
  c.workgroupSize = sizes;
}

/** `invariant a, b;`, and defaults such as `layout(std140) uniform;`. */
export function checkQualification(c: Checker, qualification: Syntax.Qualification): void {
  const { names, span } = qualification;
  const subject = names.length > 0 ? "a variable that is already declared" : "a default";
  const qualifiers = readQualifiers(
    c,
    qualification,
    subject,
    names.length > 0 ? "invariant precise" : "layout uniform buffer in out",
  );
  const { storage, words, items, layout } = qualifiers;
  if (qualifiers.precision) throw invalid(`${subject} cannot be given a precision`, span);
  for (const name of names) {
    const { shared, operand } = variableNamed(c, name);
    if (words.has("precise") && isPlace(operand)) c.precise.add(rootSymbol(operand.node));
    if (!words.has("invariant")) continue;
    const isAllowed =
      (shared?.storage === "in" || shared?.storage === "out") &&
      mayBeInvariant(c, shared.storage) &&
      name.text !== "gl_FrontFacing";
    if (!isAllowed) throw invalid(`'${name.text}' cannot be 'invariant'`, name.span);
    if (shared.isUsed) throw invalid(`'${name.text}' cannot be made 'invariant' after it is used`, name.span);
    shared.qualifiers.add("invariant");
  }
  if (names.length > 0) return;
  if (!storage) throw invalid("a default layout must say what it is for, as in 'layout(std140) uniform;'", span);
  const isForBlocks = storage === "uniform" || storage === "buffer";
  const ofInputs =
    storage !== "in" ? "" : c.stage === "compute" ? "local_size" : c.stage === "fragment" ? "early_fragment_tests" : "";
  allowOnly(
    qualifiers,
    `the default for '${storage}' in a ${c.stage} shader`,
    isForBlocks ? "packing matrices" : ofInputs,
    span,
  );
  if (isForBlocks) c.defaultLayouts.set(storage, { ...c.defaultLayouts.get(storage), ...layout });
  else if (ofInputs === "local_size") setWorkgroupSize(c, qualifiers, span);
  else if (items.size > 0 && !c.modes.some(({ name }) => name === "EarlyFragmentTests"))
    c.modes.push({ name: "EarlyFragmentTests", span });
}
