/** Takes added attributes out of Syntax, so that WGSL's own checks do not meet them, and reads them. */
import type { Arguments, Attribute, Place } from "@nanoshade/extend";
import type { Annotatable } from "@nanoshade/ir";
import { type SourceError, suggestion } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { invalidAttribute, isStandardAttribute } from "../typecheck/attributes.ts";
import type { Checker } from "../typecheck/checker.ts";
import { coerce, requireConstant } from "../typecheck/conversions.ts";
import { checkValue } from "../typecheck/references.ts";
import type { Vocabulary } from "./vocabulary.ts";

const PLACES: Readonly<Record<string, Place | undefined>> = {
  for: "loop",
  loop: "loop",
  if: "if",
  switch: "switch",
  fn: "function",
  var: "variable",
};

export const placeOf = ({ kind }: { readonly kind?: string }): Place | undefined => PLACES[kind ?? ""];

const withArticle = (place: Place): string => (place === "if" ? "an 'if'" : `a ${place}`);

/** The added attributes that stand where they cannot, and the names that seem to be misspellings of them. */
export function misplacedAttributes(module: Syntax.Module, { attributes }: Vocabulary): SourceError[] {
  const errors: SourceError[] = [];
  const judge = ({ text, span }: Syntax.Attribute, place: Place | undefined): void => {
    const on = attributes.get(text)?.on;
    const hint = on || isStandardAttribute(text) ? "" : suggestion(text, [...attributes.keys()]);
    if (hint) errors.push(invalidAttribute(`'@${text}' is not an attribute${hint}`, span));
    else if (on && !(place && on.includes(place)))
      errors.push(invalidAttribute(`'@${text}' can be used only on ${on.map(withArticle).join(" or ")}`, span));
  };
  const search = (syntax: unknown): void => {
    // An expression has no attributes in it.
    if (typeof syntax !== "object" || syntax === null || ("template" in syntax && "args" in syntax)) return;
    for (const [key, part] of Object.entries(syntax)) {
      if (!/attributes$/i.test(key)) search(part);
      else for (const each of part) judge(each, key === "attributes" ? placeOf(syntax) : undefined);
    }
  };
  if (attributes.size > 0) search(module.declarations);
  return errors;
}

export function withoutAdded<Owner extends object>(syntax: Owner, { attributes: added }: Vocabulary): Owner {
  const { attributes }: Partial<Syntax.Attributed> = syntax;
  if (!attributes?.some(({ text }) => added.has(text))) return syntax;
  return { ...syntax, attributes: attributes.filter(({ text }) => !added.has(text)) };
}

function argumentsOf(c: Checker, attribute: Attribute, { args, span }: Syntax.Attribute): Arguments<string> {
  const { name, operands } = attribute;
  const [least, most] = [operands.filter((operand) => operand.default === undefined).length, operands.length];
  if (args.length < least || args.length > most)
    throw invalidAttribute(
      `'${name}' takes ${least === most ? least : `${least} to ${most}`} argument${most === 1 ? "" : "s"}`,
      span,
    );
  const entries = operands.map((operand, i) => {
    if (i >= args.length) return [operand.name, operand.default];
    const what = `argument '${operand.name}' of '${name}'`;
    return [operand.name, requireConstant(coerce(c, checkValue(c, args[i]), operand.type, what), what).op.value];
  });
  const values: Arguments<string> = Object.fromEntries(entries);
  const problem = attribute.problemWith(values);
  if (problem) throw invalidAttribute(problem, span);
  return values;
}

/** Gives a function that puts the added attributes of a list on their owner. A faulty one is reported, and left out. */
export function readAdded(
  c: Checker,
  list: readonly Syntax.Attribute[],
  { attributes }: Vocabulary,
): <Owner extends Annotatable>(owner: Owner) => Owner {
  const found = new Map<Attribute, Arguments<string>>();
  for (const syntax of list) {
    const attribute = attributes.get(syntax.text);
    try {
      if (attribute && found.has(attribute)) throw invalidAttribute(`'${attribute.name}' is given twice`, syntax.span);
      if (attribute) found.set(attribute, argumentsOf(c, attribute, syntax));
    } catch (error) {
      c.recover(error);
    }
  }
  return (owner) => [...found].reduce((marked, [attribute, values]) => attribute.put(marked, values), owner);
}
