/** Reads the qualifiers of a declaration, and checks what can be without knowing its type. */

import { Inexpressible } from "@nanoshade/ir";
import { SourceError, type Span, suggestion } from "@nanoshade/pipeline";
import type { Layout, Precision } from "../interface.ts";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { knownInteger } from "./known-values.ts";

export interface Qualifiers {
  /** `const`, `in`, `uniform` and the like. `const in` is `const`. */
  readonly storage: string | undefined;
  readonly precision: Precision | undefined;
  /** All but the storage, the precision and the layout. */
  readonly words: ReadonlySet<string>;
  readonly layout: Layout;
  /** Every item of `layout(…)`, with its value if it has one. */
  readonly items: ReadonlyMap<string, { readonly value: number; readonly span: Span }>;
}

export const INTERPOLATION = "flat smooth noperspective centroid sample";
export const MEMORY = "coherent volatile restrict readonly writeonly";

/** Before GLSL ES 3.10 they must come in this order. No two of one kind may stand together, but for the last. */
const KINDS = [
  "invariant",
  "flat smooth noperspective",
  "layout",
  "centroid sample patch",
  "const",
  "in out inout attribute varying uniform buffer shared",
  "lowp mediump highp",
];
const [LAYOUT, CONST, STORAGE, PRECISION] = [2, 4, 5, 6];

export const isAmong = (word: string, list: string): boolean => ` ${list} `.includes(` ${word} `);

const NUMBERED = "location component index set binding offset align constant_id input_attachment_index";
const PACKINGS = "shared packed std140 std430 scalar";
const OF_STAGES =
  "early_fragment_tests origin_upper_left pixel_center_integer depth_any depth_greater depth_less depth_unchanged";
const IN_ES_300 = "location shared packed std140 row_major column_major";
const IN_ES_310 = `${IN_ES_300} binding offset std430 early_fragment_tests local_size_x local_size_y local_size_z`;
const FORMAT = /^((r|rg|rgba)(8|16|32)(f|i|ui|_snorm)?|r11f_g11f_b10f|rgb10_a2(ui)?)$/;
const LOCAL_SIZE = /^local_size_[xyz](_id)?$/;

const NONE: Qualifiers = { storage: undefined, precision: undefined, words: new Set(), layout: {}, items: new Map() };

export const invalid = (message: string, span: Span): SourceError => new SourceError("qualifier", message, span);

function layoutItem(c: Checker, { text, value, span }: Syntax.LayoutItem): [string, number] {
  const name = c.isEs ? text : text.toLowerCase();
  const isFormat = FORMAT.test(name);
  const takesValue = isAmong(name, NUMBERED) || LOCAL_SIZE.test(name);
  const known = `${NUMBERED} ${PACKINGS} ${OF_STAGES} row_major column_major push_constant local_size_x local_size_y local_size_z`;
  if (!isFormat && !takesValue && !isAmong(name, known)) {
    if (/^(xfb_|buffer_reference|num_views|post_depth|blend_support|yuv)/.test(name))
      throw new Inexpressible({}, `the layout qualifier '${name}'`, span);
    throw invalid(`there is no layout qualifier '${text}'${suggestion(text, known.split(" "))}`, span);
  }
  const isInEs = c.version === 300 ? isAmong(name, IN_ES_300) : isFormat || isAmong(name, IN_ES_310);
  const isExtended =
    (name === "index" && c.uses("GL_EXT_blend_func_extended", span)) ||
    (name.startsWith("depth_") && c.uses("GL_EXT_conservative_depth", span));
  if (c.isEs && !isInEs && !isExtended) throw invalid(`${c.dialect} has no layout qualifier '${name}'`, span);
  if (takesValue !== (value !== undefined))
    throw invalid(`'${name}' ${takesValue ? "needs a" : "takes no"} value`, span);
  const number = value ? knownInteger(c, value, `the value of '${name}'`) : 0;
  if (number < 0) throw invalid(`'${name}' cannot be negative`, span);
  return [name, number];
}

function layoutOf(items: Qualifiers["items"]): Layout {
  const layout: Record<string, string | number> = {};
  for (const [name, { value }] of items) {
    if (isAmong(name, "location component index set binding offset align")) layout[name] = value;
    else if (isAmong(name, PACKINGS)) layout.packing = name;
    else if (name.endsWith("_major")) layout.matrices = name;
    else if (FORMAT.test(name)) layout.format = name;
  }
  return layout;
}

/** `allowed` lists the qualifiers that `subject` may have. Any may have a precision. */
export function readQualifiers(
  c: Checker,
  { qualifiers }: Syntax.Qualified,
  subject: string,
  allowed: string,
): Qualifiers {
  if (qualifiers.length === 0) return NONE;
  const byKind: (string | undefined)[] = [];
  const words = new Set<string>();
  const items = new Map<string, { value: number; span: Span }>();
  for (const { text, span, items: written } of qualifiers) {
    const kind = KINDS.findIndex((list) => isAmong(text, list));
    if (kind !== PRECISION && !isAmong(text, allowed)) throw invalid(`${subject} cannot be '${text}'`, span);
    const rival = words.has(text) ? text : byKind[kind];
    if (rival && (kind !== LAYOUT || c.version < 310))
      throw invalid(rival === text ? `'${text}' is repeated` : `'${text}' cannot stand beside '${rival}'`, span);
    if (c.version < 310 && kind >= 0 && kind < byKind.length)
      throw invalid(`in ${c.dialect}, '${text}' must come before '${byKind.at(-1)}'`, span);
    if (kind >= 0) byKind[kind] = text;
    if (kind !== LAYOUT && kind < CONST) words.add(text);
    for (const item of written) {
      const [name, value] = layoutItem(c, item);
      // Of two that contradict each other, the last counts.
      items.delete(name);
      items.set(name, { value, span: item.span });
    }
  }
  if (byKind[CONST] && byKind[STORAGE] && (byKind[STORAGE] !== "in" || !isAmong("inout", allowed))) {
    throw invalid(`'const' cannot stand beside '${byKind[STORAGE]}'`, qualifiers[0].span);
  }
  return {
    storage: byKind[CONST] ?? byKind[STORAGE],
    precision: byKind[PRECISION] as Precision | undefined,
    words,
    layout: layoutOf(items),
    items,
  };
}

/** `allowed` lists words and layout qualifiers. It can say `packing`, `matrices`, `format` and `local_size` for their kinds. */
export function allowOnly({ words, items }: Qualifiers, subject: string, allowed: string, span: Span): void {
  for (const word of words) if (!isAmong(word, allowed)) throw invalid(`${subject} cannot be '${word}'`, span);
  for (const [name, item] of items) {
    const kind = LOCAL_SIZE.test(name) ? "local_size" : (Object.keys(layoutOf(new Map([[name, item]])))[0] ?? name);
    if (!isAmong(kind, allowed)) throw invalid(`${subject} cannot have the layout qualifier '${name}'`, item.span);
  }
}
