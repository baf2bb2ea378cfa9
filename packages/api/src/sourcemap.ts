export { type SourceMap, withSourceMap } from "@nanoshade/routes";
