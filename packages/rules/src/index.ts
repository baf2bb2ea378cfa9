export { addHelpers } from "./templates/helpers.ts";
export type { Hole } from "./templates/holes.ts";
export { template } from "./templates/template.ts";
