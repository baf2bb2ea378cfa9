import { factNamed } from "./facts.ts";
import { type AnyPass, type Fact, type FactEntry, type Language, messageOf, type Pass, PassError } from "./pass.ts";

const untrue = (pass: string, claim: string, { description }: FactEntry<never>): PassError =>
  new PassError(pass, `${claim}, but its output has ${description}`);

const silentOn = (name: string): string => `does not say that it introduces '${name}'`;

/** Checks the output of each pass of one run: its language's invariants, and the facts that have been declared. */
export class Verifier {
  private readonly known: { readonly facts: Fact<never>[] };
  /** The facts that were absent at the start or have been removed, and that no pass has brought back. */
  private readonly absent: Set<string>;
  /** A pass that has never heard of a fact cannot declare it, and is only at fault if a later pass cannot take it. */
  private readonly unwitting = new Map<string, string>();

  constructor(whole: AnyPass, input: unknown) {
    this.known = { facts: [...(whole.facts ?? [])] };
    const from = whole.from as Language<unknown>;
    // What a pipeline requires, and its input lacks, can only come from a pass that does not declare it.
    this.absent = new Set(whole.requires.filter((name) => !factNamed(whole, from, name)?.holds(input)));
  }

  checkOutput<Out>(pass: Pass<never, Out, never>, output: Out): void {
    try {
      pass.to.verify?.(output);
    } catch (error) {
      throw new PassError(pass.name, `gave invalid ${pass.to.name}: ${messageOf(error)}`, { cause: error });
    }
    for (const fact of pass.facts ?? []) if (!this.known.facts.includes(fact)) this.known.facts.push(fact);
    for (const name of pass.removes) this.absent.add(name);
    for (const name of pass.introduces) this.absent.delete(name);
    for (const { name, partOf } of this.known.facts)
      if (partOf && pass.introduces.includes(name)) this.absent.delete(partOf);
    for (const name of this.absent) {
      const fact = factNamed(this.known, pass.to, name);
      if (!fact?.holds(output)) continue;
      if (pass.removes.includes(name)) throw untrue(pass.name, `says that it removes '${name}'`, fact);
      if (factNamed(pass, pass.to, name)) throw untrue(pass.name, silentOn(name), fact);
      this.absent.delete(name);
      this.unwitting.set(name, pass.name);
    }
  }

  /** The error that names the pass which brought a fact back, now that another cannot take it. */
  blameFor(name: string, fact: FactEntry<never>): PassError | undefined {
    const pass = this.unwitting.get(name);
    return pass === undefined ? undefined : untrue(pass, silentOn(name), fact);
  }
}
