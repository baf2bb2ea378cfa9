import { definePass, type Tree } from "@nanoshade/ir";
import { type Context, type Pass, pipeline } from "@nanoshade/pipeline";
import { inlinePointerLets, specializePointerParameters } from "@nanoshade/pointers";
import { forEachStage } from "@nanoshade/routes";
import { interfaceOf } from "../interface.ts";
import { assignBindings } from "./assign-bindings.ts";
import { assignLocations } from "./assign-locations.ts";
import { broadcastColor } from "./broadcast-color.ts";
import { checkLinks } from "./check-links.ts";
import { checkPortable } from "./check-portable.ts";
import { convertClipSpace } from "./convert-clip-space.ts";
import { describeProgram } from "./describe-program.ts";
import { dropInactive } from "./drop-inactive.ts";
import { gatherUniforms } from "./gather-uniforms.ts";
import { layOutBuffers } from "./lay-out-buffers.ts";
import type { InterfaceOptions } from "./options.ts";
import { splitBlockArrays } from "./split-block-arrays.ts";
import { type Stages, treesOf } from "./stages.ts";
import { turnFragments } from "./turn-fragments.ts";
import { widenColors } from "./widen-colors.ts";
import { zeroStrayFetches } from "./zero-stray-fetches.ts";

const beforeLinking = pipeline(
  dropInactive,
  checkPortable,
  inlinePointerLets,
  specializePointerParameters,
  splitBlockArrays,
  turnFragments,
);

const afterLinking = pipeline(layOutBuffers, broadcastColor, widenColors, convertClipSpace, zeroStrayFetches);

/** Checked stages to Trees in which everything has its place, and that draw what the source draws. */
export const linkGlsl: Pass<Stages, Stages, InterfaceOptions> = pipeline(
  checkLinks,
  forEachStage(beforeLinking),
  assignLocations,
  gatherUniforms,
  assignBindings,
  describeProgram,
  forEachStage(afterLinking),
);

/** The same for a stage that is given alone. */
export const linkGlslAlone: Pass<Tree, Tree, InterfaceOptions> = {
  ...definePass({
    name: "link-alone",
    summary: "Links one stage by itself",
    introduces: [...beforeLinking.introduces, ...afterLinking.introduces],
    run: (tree: Tree, context: Context<InterfaceOptions>) =>
      treesOf(context.run(linkGlsl, { [interfaceOf(tree).stage]: tree }))[0],
  }),
  passes: [linkGlsl],
};
