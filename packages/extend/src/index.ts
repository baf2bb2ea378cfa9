export * from "./attribute.ts";
export * from "./buffers.ts";
export * from "./construct.ts";
export * from "./define.ts";
export * from "./definitions.ts";
export * from "./operation.ts";
export * from "./signatures.ts";
