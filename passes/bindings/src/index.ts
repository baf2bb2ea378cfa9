export { bindPushConstants } from "./bind-push-constants.ts";
export { checkSharedResources } from "./check-shared-resources.ts";
export { lowerExternalTextures } from "./lower-external-textures.ts";
export { narrowAliasedBuffers } from "./narrow-aliased-buffers.ts";
export { narrowVertexBuffers } from "./narrow-vertex-buffers.ts";
export type { BindingOptions, BoundResource, RemapOption } from "./options.ts";
export { withUnwrittenReadOnly } from "./read-only-buffers.ts";
export { remapBindings } from "./remap-bindings.ts";
export { separateBindings } from "./separate-bindings.ts";
