export { inferAtomics } from "./infer-atomics.ts";
export { retryAtomics } from "./retry-atomics.ts";
