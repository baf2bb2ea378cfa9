import { type Annotation, defineAnnotation } from "./annotations.ts";

/** On a local variable: the optimizer leaves its stores where they are, and makes no phis of it. */
export const staysInMemory: Annotation<true> = /* @__PURE__ */ defineAnnotation("stays-in-memory");
