import { type AnyPass, CompositionError } from "./pass.ts";

type Contract = Pick<AnyPass, "requires" | "removes" | "introduces">;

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
