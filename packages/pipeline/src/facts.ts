import { type AnyPass, CompositionError, type Language } from "./pass.ts";

type Contract = Pick<AnyPass, "requires" | "removes" | "introduces">;

function requireFactsOf(language: Language<never> | Language<unknown>, facts: readonly string[], pass: string): void {
  const unknown = facts.find((fact) => !Object.hasOwn(language.facts, fact));
  if (unknown === undefined) return;
  const known = Object.keys(language.facts).join(", ") || "none";
  throw new TypeError(`pass '${pass}' names the fact '${unknown}', but the facts of ${language.name} are: ${known}`);
}

/** Throws a `TypeError` at a fact that the pass's languages do not have, which nothing would ever check. */
export function requireKnownFacts({ name, from, to, requires, removes, introduces }: AnyPass): void {
  requireFactsOf(from, requires, name);
  requireFactsOf(to, removes, name);
  requireFactsOf(to, introduces, name);
}

/** Says why `pass` cannot take a program that has `fact`, and what to do about it. */
export function describeUnmet(pass: AnyPass, fact: string): string {
  const { description, removedBy } = pass.from.facts[fact];
  const remedy = removedBy ? `: add '${removedBy}' before it` : "";
  return `cannot take a program that has ${description}${remedy}`;
}

/** Checks that each pass can follow the one before it, and works out the contract of the whole sequence. */
export function composeContracts(passes: readonly AnyPass[]): Contract {
  const requires = new Set<string>();
  const removes = new Set<string>();
  const introducers = new Map<string, AnyPass>();
  passes.forEach((pass, position) => {
    // A composed pass also names the facts of the languages inside it.
    if (!pass.passes) requireKnownFacts(pass);
    const previous = passes[position - 1];
    if (previous && previous.to.name !== pass.from.name) {
      throw new CompositionError(
        `'${pass.name}' takes ${pass.from.name}, but '${previous.name}' before it gives ${previous.to.name}`,
      );
    }
    for (const fact of pass.requires) {
      const introducer = introducers.get(fact);
      if (introducer) {
        throw new CompositionError(`'${pass.name}' ${describeUnmet(pass, fact)} (it comes from '${introducer.name}')`);
      }
      if (!removes.has(fact)) requires.add(fact);
    }
    for (const fact of pass.removes) {
      removes.add(fact);
      introducers.delete(fact);
    }
    for (const fact of pass.introduces) {
      removes.delete(fact);
      introducers.set(fact, pass);
    }
    // A fact that the output language has no notion of does not carry over.
    for (const fact of introducers.keys()) if (!Object.hasOwn(pass.to.facts, fact)) introducers.delete(fact);
  });
  return { requires: [...requires], removes: [...removes], introduces: [...introducers.keys()] };
}
