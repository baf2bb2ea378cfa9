export * from "@nanoshade/ir";
