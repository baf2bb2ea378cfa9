import {
  definePass as defineWithIrFacts,
  type FactName as IrFactName,
  type PassDefinition,
  type Tree,
} from "@nanoshade/ir";
import type { Fact, Pass } from "@nanoshade/pipeline";
import { SPIRV_OWN_FACTS } from "@nanoshade/spirv";
import { WGSL_OWN_FACTS } from "@nanoshade/wgsl";

/** The facts that the shipped languages define for themselves. */
export const LANGUAGE_FACTS: readonly Fact<never>[] = [...WGSL_OWN_FACTS, ...SPIRV_OWN_FACTS];

/** The name of a fact that is shipped: one of the IR's, or one of a language's. */
export type FactName =
  | IrFactName
  | "foreign-builtin"
  | "emulated-builtin"
  | "unnumbered-override"
  | "computed-initializer"
  | "stray-rounding";

/** Makes a pass. It goes from Tree to Tree unless `from` or `to` says otherwise, and knows every shipped fact by name. */
export function definePass<In = Tree, Out = In, Options = unknown>(
  definition: PassDefinition<In, Out, Options>,
): Pass<NoInfer<In>, Out, Options> {
  // Without NoInfer, a place that takes a pass over Tree or one over Graph would make `In` both at once.
  return defineWithIrFacts({ ...definition, facts: [...LANGUAGE_FACTS, ...(definition?.facts ?? [])] });
}
