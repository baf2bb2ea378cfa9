import {
  type Builder,
  bool,
  definePass,
  type Global,
  globalOf,
  make,
  mapFunctions,
  moduleWith,
  type PointerType,
  pointerTo,
  rewrite,
  Sym,
  type Tree,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { surrounded } from "@nanoshade/stage-io";
import { type GlslOutputOptions, isForVulkan } from "../options.ts";

function isWritableResource({ symbol }: Global): boolean {
  const { space, access, element } = symbol.type as PointerType;
  return element.kind === "texture" ? element.access !== "read" : space === "storage" && access !== "read";
}

/**
 * GLSL ES cannot make an invocation a helper. But a shader for WebGL writes only its outputs, so it can go on as it is,
 * and discard when it ends.
 *
 * Before: `if hidden { discard; } color = textureSample(t, s, uv);`
 * After:  `if hidden { discarded = true; } color = textureSample(t, s, uv); if discarded { discard; }`
 */
export const deferDiscards = definePass({
  name: "defer-discards",
  summary: "Puts off until the end of a shader for WebGL each discard that must leave a helper",
  requires: ["entry-point-signature"],
  introduces: ["kill-statement"],
  run(tree: Tree, { options }: Context<GlslOutputOptions>) {
    if (isForVulkan(options) || tree.globals.some(isWritableResource)) return tree;
    const flag = new Sym("global", "discarded", pointerTo(bool, "private"));
    const flagged = rewrite({
      discard: ({ op }, b) => (op ? undefined : make.store(b.use(flag), b.constant(bool, 1))),
    })(tree);
    if (flagged === tree) return tree;
    const discardIfFlagged = (b: Builder): void =>
      b.if(b.load(b.use(flag)), () => b.emit(make.statement("discard", "kill", make.NO_ARGS, b.span)));
    return mapFunctions(moduleWith(flagged, { globals: [...tree.globals, globalOf(flag, {})] }), (fn) =>
      fn.entryPoint?.stage === "fragment" ? surrounded(fn, () => {}, discardIfFlagged) : fn,
    );
  },
});
