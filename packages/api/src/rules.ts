export { addHelpers, type Hole, template } from "@nanoshade/rules";
