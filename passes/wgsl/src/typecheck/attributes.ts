import type { DiagnosticFilter } from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { requireConstant, requireInteger } from "./conversions.ts";
import { checkValue } from "./references.ts";
import { didYouMean } from "./suggest.ts";

/** The least and the most arguments of each attribute. */
const ARITIES = {
  align: [1, 1],
  binding: [1, 1],
  blend_src: [1, 1],
  builtin: [1, 2],
  compute: [0, 0],
  diagnostic: [2, 2],
  fragment: [0, 0],
  group: [1, 1],
  id: [1, 1],
  interpolate: [1, 2],
  invariant: [0, 0],
  location: [1, 1],
  must_use: [0, 0],
  size: [1, 1],
  subgroup_size: [1, 1],
  vertex: [0, 0],
  workgroup_size: [1, 3],
} as const;

export type AttributeName = keyof typeof ARITIES;
export const isStandardAttribute = (name: string): boolean => Object.hasOwn(ARITIES, name);

export type Attributes = readonly Syntax.Attribute[];

export function attributeNamed(attributes: Attributes, name: AttributeName): Syntax.Attribute | undefined {
  for (let i = 0; i < attributes.length; i++) if (attributes[i].text === name) return attributes[i];
  return undefined;
}

const DIAGNOSTIC_RULES = ["derivative_uniformity", "subgroup_uniformity"];

export const invalidAttribute = (message: string, span: Span): SourceError =>
  new SourceError("attribute", message, span);

/** Checks that each attribute is known, allowed on `target`, given once, and has the right number of arguments. */
export function requireAllowed(attributes: Attributes, allowed: readonly AttributeName[], target: string): void {
  for (let i = 0; i < attributes.length; i++) {
    const { text, args, span } = attributes[i];
    const name = allowed[allowed.indexOf(text as AttributeName)];
    if (name === undefined) {
      const isKnown = isStandardAttribute(text);
      const problem = isKnown ? `cannot be used on ${target}` : `is not an attribute${didYouMean(text, allowed)}`;
      throw invalidAttribute(`'@${text}' ${problem}`, span);
    }
    if (name !== "diagnostic" && attributeNamed(attributes, name) !== attributes[i])
      throw invalidAttribute(`'@${name}' is given twice`, span);
    const { 0: least, 1: most } = ARITIES[name];
    if (args.length < least || args.length > most) {
      throw invalidAttribute(
        `'@${name}' takes ${least === most ? least : `${least} to ${most}`} argument${most === 1 ? "" : "s"}`,
        span,
      );
    }
  }
}

/** The value of an attribute such as `@binding(K + 1)`, if it is there. */
export function integerAttribute(
  c: Checker,
  attribute: Syntax.Attribute | undefined,
  least = 0,
  most = Infinity,
): number | undefined {
  if (!attribute) return undefined;
  const what = `'@${attribute.text}'`;
  const value = requireConstant(requireInteger(c, checkValue(c, attribute.args[0]), what), what).op.value as number;
  if (value >= least && value <= most) return value;
  throw invalidAttribute(
    `${what} must be ${value < least ? `at least ${least}` : `at most ${most}`}, but is ${value}`,
    attribute.span,
  );
}

/** An argument that is one of a fixed set of words, whatever the program declares. */
export function word<Word extends string>(syntax: Syntax.Expression, allowed: readonly Word[], what: string): Word {
  const position = allowed.indexOf(syntax.text as Word);
  if (syntax.kind === "name" && !syntax.template && position >= 0) return allowed[position];
  throw invalidAttribute(
    `expected ${what}${didYouMean(syntax.text, allowed) || `: one of ${allowed.join(", ")}`}`,
    syntax.span,
  );
}

/** The filters among a list of attributes or directives. Only a directive may repeat a rule, and only to agree. */
export function readFilters(
  c: Checker,
  list: readonly Syntax.Attribute[],
  areDirectives = false,
): DiagnosticFilter[] | undefined {
  if (list.length === 0) return undefined;
  const filters = new Map<string, DiagnosticFilter>();
  for (const { text, args, span } of list) {
    if (text !== "diagnostic") continue;
    const severity = word(args[0], ["error", "warning", "info", "off"], "a severity");
    const rule = args[1].text;
    if (!rule.includes(".") && !DIAGNOSTIC_RULES.includes(rule)) {
      c.warn("unknown-rule", `'${rule}' is not a diagnostic rule${didYouMean(rule, DIAGNOSTIC_RULES)}`, args[1].span);
    }
    const earlier = filters.get(rule);
    if (earlier && (!areDirectives || earlier.severity !== severity))
      throw invalidAttribute(`'${rule}' already has a filter here`, span);
    filters.set(rule, { severity, rule });
  }
  return filters.size > 0 ? [...filters.values()] : undefined;
}
