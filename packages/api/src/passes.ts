export * from "@nanoshade/compiler/passes";
