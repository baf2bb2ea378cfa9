export * from "@nanoshade/testing";
