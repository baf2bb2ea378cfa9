import { aliasGroupsOf, changingInterface, definePass } from "@nanoshade/ir";
import { MOVES_VARIABLES } from "@nanoshade/transform";
import { withUnwrittenReadOnly } from "./read-only-buffers.ts";

/**
 * A buffer that is read as two types gets two bindings in WGSL, and WebGPU binds one buffer twice only if neither
 * binding can write. GLSL authors often leave `readonly` out.
 *
 * Before: `@binding(0) var<storage, read_write> words: Words; @binding(0) var<storage> quads: Quads;`
 * After:  `@binding(0) var<storage> words: Words; @binding(0) var<storage> quads: Quads;`
 */
export const narrowAliasedBuffers = changingInterface(
  ["bindings"],
  definePass({
    name: "narrow-aliased-buffers",
    summary: "Makes the unwritten storage buffers that may alias read-only",
    requires: [...MOVES_VARIABLES.requires, "atomic-cast"],
    introduces: MOVES_VARIABLES.introduces,
    run(tree) {
      const aliases = aliasGroupsOf(tree).flat();
      return aliases.length === 0
        ? tree
        : withUnwrittenReadOnly(
            tree,
            aliases.map(({ symbol }) => symbol),
          );
    },
  }),
);
