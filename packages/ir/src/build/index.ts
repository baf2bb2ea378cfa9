export * from "../graph/loops.ts";
