export * from "./interface.ts";
export * from "./interpret.ts";
export * from "./job.ts";
export * from "./layout.ts";
export * from "./outcome.ts";
