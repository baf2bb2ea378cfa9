export { inlinePointerLets } from "./inline-pointer-lets.ts";
export { mergeAliasedArguments } from "./merge-aliased-arguments.ts";
export { specializePointerParameters } from "./specialize-pointer-parameters.ts";
export { spillIndexedValues } from "./spill-indexed-values.ts";
