import {
  type AnyPass,
  type Context,
  type Fact,
  familyOf,
  type KeysOf,
  type Language,
  type Pass,
  requireKnownFacts,
  requireKnownKeys,
} from "@nanoshade/pipeline";
import { EXTENSION_FACTS } from "./constructs.ts";
import { IR_FAMILY } from "./facts/fact.ts";
import { type FactName, withImpliedFacts } from "./facts/index.ts";
import type { InterfacePart } from "./interface.ts";
import { treeLanguage } from "./languages.ts";
import type { Tree } from "./module.ts";

/** A fact, or the name of one that the pass's languages have. */
type FactOf = FactName | (string & {}) | Fact<never>;

/** What `definePass` takes. */
export interface PassDefinition<In, Out, Options> {
  readonly name: string;
  /** One line, for listings. */
  readonly summary?: string;
  /** The language of the input: Tree, unless given. */
  readonly from?: Language<In>;
  /** The language of the output: that of the input, unless given. */
  readonly to?: Language<Out>;
  /** Facts that must be absent from the input. */
  readonly requires?: readonly FactOf[];
  /** Facts that are absent from the output. */
  readonly removes?: readonly FactOf[];
  /** Facts that the output may have although the input did not. */
  readonly introduces?: readonly FactOf[];
  /** More facts that it knows. The lists can name these, and those that they leave out are taken not to be introduced. */
  readonly facts?: readonly Fact<never>[];
  /** What refusals call the language that the program is on its way to. A back end's writer gives it. */
  readonly target?: string;
  /** Must not change its input, and should return it if there is nothing to do. */
  readonly run: (input: NoInfer<In>, context: Context<Options>) => NoInfer<Out>;
}

const DEFINITION_KEYS: KeysOf<PassDefinition<never, never, never>> = {
  name: true,
  summary: true,
  from: true,
  to: true,
  requires: true,
  removes: true,
  introduces: true,
  facts: true,
  target: true,
  run: true,
};

const namesOf = (facts: readonly FactOf[]): string[] =>
  facts.map((fact) => (typeof fact === "string" ? fact : fact.name));

/** The facts among those that a pass was given which its languages' own tables lack. */
function carriedFacts(pass: string, given: readonly FactOf[], languages: readonly Language<never>[]): Fact<never>[] {
  const carried = new Map<string, Fact<never>>();
  for (const fact of given) {
    if (typeof fact === "string") continue;
    if (typeof fact?.family !== "string")
      throw new TypeError(`pass '${pass}' lists a fact that is neither a name nor made by defineFact`);
    const tables = languages.filter((language) => familyOf(language) === fact.family).map(({ facts }) => facts);
    if (tables.length === 0) continue;
    const listed = tables.find((table) => Object.hasOwn(table, fact.name))?.[fact.name];
    if ((listed ?? carried.get(fact.name) ?? fact) !== fact)
      throw new TypeError(`pass '${pass}' knows two different facts as '${fact.name}'`);
    if (!listed) carried.set(fact.name, fact);
  }
  return [...carried.values()];
}

/** Makes a pass. It goes from Tree to Tree unless `from` or `to` says otherwise. */
export function definePass<In = Tree, Out = In, Options = unknown>(
  definition: PassDefinition<In, Out, Options>,
): Pass<In, Out, Options> {
  if (Object.hasOwn(Object(definition), "departs") && !("transform" in definition)) {
    throw new TypeError(
      "definePass has no option 'departs': give it to checkPass, or add it to the pass, as in { ...definePass(…), departs }",
    );
  }
  // A definition may start from another pass, as in `{ ...pass, run }`, whose `transform` it then replaces.
  const { transform, departs, ...fields } = { transform: undefined, departs: undefined, ...definition };
  requireKnownKeys(fields, DEFINITION_KEYS, "definePass");
  const { name, summary = "", requires = [], removes = [], introduces = [], facts = [], run } = definition;
  if (typeof name !== "string" || typeof run !== "function")
    throw new TypeError("a pass needs a name and a run function");
  const from = definition.from ?? (treeLanguage as Language<unknown> as Language<In>);
  const to = definition.to ?? (from as Language<unknown> as Language<Out>);
  const languages = [from, to] as Language<unknown>[] as Language<never>[];
  // A back end that had never heard of a construct would write it wrongly, or leave it out.
  const isBackEnd = EXTENSION_FACTS[0] in from.facts && to.family !== IR_FAMILY;
  const unwritable = isBackEnd && !facts.some(({ partOf }) => partOf?.startsWith("extended-")) ? EXTENSION_FACTS : [];
  const pass: Pass<In, Out, Options> = {
    name,
    summary,
    from,
    to,
    facts: carriedFacts(name, [...facts, ...requires, ...removes, ...introduces], languages),
    requires: [...new Set([...namesOf(requires), ...unwritable])],
    removes: withImpliedFacts(namesOf(removes)),
    introduces: withImpliedFacts(namesOf(introduces)),
    target: definition.target,
    transform: run,
  };
  requireKnownFacts(pass as AnyPass);
  return departs ? Object.assign(pass, { departs }) : pass;
}

/** Says, for `checkPass`, that a pass changes these parts of a shader's interface on purpose. */
export function changingInterface<In, Out, Options>(
  parts: readonly InterfacePart[],
  pass: Pass<In, Out, Options>,
): Pass<In, Out, Options> {
  return Object.assign({ departs: { interface: parts } }, pass);
}
