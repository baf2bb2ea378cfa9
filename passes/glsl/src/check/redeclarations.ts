/** Built-in variables that a shader declares again. */

import type { Type } from "@nanoshade/ir";
import type * as Syntax from "../syntax.ts";
import { builtinVariable } from "./builtin-variables.ts";
import type { Checker } from "./checker.ts";
import { allowOnly, invalid, type Qualifiers, readQualifiers } from "./qualifiers.ts";
import { resolveType, withSizes } from "./types.ts";

const DEPTH_MODES = {
  depth_greater: "DepthGreater",
  depth_less: "DepthLess",
  depth_unchanged: "DepthUnchanged",
} as const;

/** Gives a built-in variable a size or more qualifiers. */
export function redeclareBuiltin(
  c: Checker,
  name: Syntax.Name,
  type: Type,
  direction: string | undefined,
  qualifiers: Qualifiers,
): void {
  const { text, span } = name;
  if (c.builtinVariables.get(text)?.shared?.isUsed)
    throw invalid(`'${text}' cannot be declared again after it is used`, span);
  const isAllowed =
    !c.isEs || text.endsWith("Distance") || (text === "gl_FragDepth" && c.uses("GL_EXT_conservative_depth", span));
  const shared = isAllowed ? builtinVariable(c, text, span, type)?.shared : undefined;
  if (!shared || shared.storage !== direction) c.requireUnreserved(name);
  const layouts =
    text === "gl_FragDepth"
      ? `depth_any ${Object.keys(DEPTH_MODES).join(" ")}`
      : text === "gl_FragCoord"
        ? "origin_upper_left"
        : "";
  allowOnly(qualifiers, `'${text}'`, `invariant precise ${layouts}`, span);
  for (const word of qualifiers.words) shared?.qualifiers.add(word);
  if (shared?.symbol && qualifiers.words.has("precise")) c.precise.add(shared.symbol);
  for (const [item, mode] of Object.entries(DEPTH_MODES))
    if (qualifiers.items.has(item)) c.modes.push({ name: mode, span });
}

export function redeclarePerVertex(
  c: Checker,
  { name, members, instance }: Syntax.InterfaceBlock,
  direction: string | undefined,
  { words }: Qualifiers,
): void {
  if (direction !== "out" || c.stage !== "vertex" || instance || c.isEs) c.requireUnreserved(name);
  for (const member of members) {
    const own = readQualifiers(c, member, "a member of 'gl_PerVertex'", "invariant precise out");
    const base = resolveType(c, member.type);
    for (const { name: each, sizes } of member.declarators) {
      if (!each.text.startsWith("gl_")) throw invalid(`'gl_PerVertex' has no member '${each.text}'`, each.span);
      redeclareBuiltin(c, each, withSizes(c, base, sizes, each.span), direction, {
        ...own,
        words: new Set([...words, ...own.words]),
      });
    }
  }
}
