export { shadersIn } from "@nanoshade/cli";
