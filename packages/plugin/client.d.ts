// The types of imported shaders. Add "nanoshade/vite/client" to "types" in tsconfig.json.

declare module "*.wgsl" {
  /** WGSL that has passed every check. */
  const code: string;
  export default code;
  /** Its entry points, resources, structures and overrides, under the names that its author gave them. */
  export const reflection: import("nanoshade").Reflection;
}

declare module "*.spv" {
  /** The module as WGSL. */
  const code: string;
  export default code;
  /** The entry points, resources, structures and overrides of that WGSL. */
  export const reflection: import("nanoshade").Reflection;
  /** Every binding that moved or was added. */
  export const bindings: import("nanoshade").MovedBinding[];
}
