export { shadersIn } from "./experiment/folders.ts";
