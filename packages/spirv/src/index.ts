export * from "./enums.generated.ts";
