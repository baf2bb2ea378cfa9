import { ensure, graphLanguage, Has, IR_FAMILY, outline, verifyTree } from "@nanoshade/ir";
import type { Language } from "@nanoshade/pipeline";
import type { Flat } from "./flat.ts";
import { nestItems } from "./nest.ts";

function verifyFlat(flat: Flat): void {
  const tree = nestItems(flat);
  for (const { name, body } of tree.functions) {
    const treeOnly = Has.ShortCircuit | Has.VariableDeclaration | Has.Label;
    ensure(!(body.has & treeOnly), `'${name}' has an operation that only Tree has`);
  }
  verifyTree(tree);
}

/** The language of what `flatten` gives. */
export const flatLanguage: Language<Flat> = {
  name: "Flat",
  family: IR_FAMILY,
  forFacts: nestItems,
  facts: graphLanguage.facts as Language<unknown>["facts"],
  print: outline,
  verify: verifyFlat,
  source: (flat) => flat.source,
};
