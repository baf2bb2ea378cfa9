import {
  type AnyPass,
  type Context,
  type KeysOf,
  type Language,
  type Pass,
  requireKnownFacts,
  requireKnownKeys,
} from "@nanoshade/pipeline";
import { type FactName, withImpliedFacts } from "./facts/index.ts";
import type { InterfacePart } from "./interface.ts";
import { treeLanguage } from "./languages.ts";
import type { Tree } from "./module.ts";

/** The name of one of the IR's facts, or of one that your own language defines. */
type FactOf = FactName | (string & {});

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
  run: true,
};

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
  const { name, summary = "", requires = [], removes = [], introduces = [], run } = definition;
  if (typeof name !== "string" || typeof run !== "function")
    throw new TypeError("a pass needs a name and a run function");
  const from = definition.from ?? (treeLanguage as Language<unknown> as Language<In>);
  const to = definition.to ?? (from as Language<unknown> as Language<Out>);
  const pass: Pass<In, Out, Options> = {
    name,
    summary,
    from,
    to,
    requires,
    removes: withImpliedFacts(removes),
    introduces: withImpliedFacts(introduces),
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
