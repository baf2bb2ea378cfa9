/** The globals that stand for samplers and images, and how buffers and images are shared. */

import {
  type Access,
  channelTypeOf,
  Inexpressible,
  pointerTo,
  type Sharing,
  Sym,
  storageTextureOf,
  TEXEL_FORMATS,
  type Type,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import type { Field } from "../interface.ts";
import type * as Syntax from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { leavesOf, opaqueOf, type Resource, shapeOf, type View, viewName, viewsOf, viewType } from "./handles.ts";

/** What is said of any member holds for the whole variable. */
export function sharingOf(
  c: Checker,
  declaration: Syntax.GlobalDeclaration,
  said: readonly ReadonlySet<string>[],
  access?: Access,
): Sharing | undefined {
  const has = (word: string): boolean => said.some((words) => words.has(word));
  const isAliased = c.laterUses.isAliased(declaration);
  const isCoherent = has("coherent") || has("volatile");
  if (!isCoherent && !isAliased && !access) return undefined;
  return {
    coherent: isCoherent ? "queue-family" : undefined,
    nonPrivate: false,
    volatile: has("volatile"),
    aliased: isAliased ? "binding" : undefined,
    access,
  };
}

const ENCODINGS: Readonly<Record<string, string>> = { "": "unorm", _snorm: "snorm", f: "float", i: "sint", ui: "uint" };

function texelFormat(format: string): string {
  if (format === "r11f_g11f_b10f") return "rg11b10ufloat";
  return format.replace("_a2", "a2").replace(/(?<=\d)(_snorm|f|i|ui|)$/, (suffix) => ENCODINGS[suffix]);
}

/** An image that is neither `readonly` nor `writeonly` gets the access that its uses need, since not every format can have both. */
function imageType(c: Checker, { name, layout, qualifiers, span }: Field, type: Type): Type {
  const opaque = opaqueOf(type);
  const shape = shapeOf(opaque, "storage_");
  if (!shape) throw new Inexpressible({}, `the type '${type.name}'`, span);
  if (!layout.format && (c.isEs || !qualifiers.has("writeonly")))
    throw new SourceError("qualifier", `the image '${name}' needs a format, as in 'layout(rgba8)'`, span);
  const format = layout.format ? texelFormat(layout.format) : c.options.storageFormat;
  if (!format)
    throw new Inexpressible({}, "an image with no format, unless the option 'storageFormat' gives one", span);
  if (!TEXEL_FORMATS.includes(format))
    throw new SourceError("qualifier", `there is no format '${layout.format}'`, span);
  if (channelTypeOf(format) !== opaque.element)
    throw new SourceError("qualifier", `${type.name} cannot have the format '${layout.format ?? format}'`, span);
  if (c.isEs && !format.startsWith("r32") && !qualifiers.has("readonly") && !qualifiers.has("writeonly")) {
    throw new SourceError(
      "qualifier",
      `in ${c.dialect}, an image of the format '${layout.format}' must be 'readonly' or 'writeonly'`,
      span,
    );
  }
  const [isRead, isWritten] = ["Load", "Store"].map((action) => c.laterUses.imageCalls.has(`image${action} ${name}`));
  const access = qualifiers.has("readonly")
    ? "read"
    : qualifiers.has("writeonly") || !isRead
      ? "write"
      : isWritten
        ? "read_write"
        : "read";
  return storageTextureOf(shape, format, access);
}

const slotOf = ({ layout: { set = 0, binding = 0 } }: Field): string => `${set} ${binding}`;

/** The slots of Vulkan's GLSL whose resources a stage sees in this way. */
export const slotsSeenAs = (c: Checker, view: View): string[] =>
  c.isEs ? [] : c.shared.filter(({ resources }) => resources.some(({ views }) => views.has(view))).map(slotOf);

/** The samplers and images of a uniform. A separate texture or sampler gets its views as they are used. */
export function resourcesOf(c: Checker, declaration: Syntax.Declaration, field: Field): Resource[] {
  const { qualifiers, span } = field;
  return leavesOf(c, field.name, field.type, span).map(({ name, type }) => {
    const opaque = opaqueOf(type);
    const isImage = opaque.class === "image";
    const declare = (view: View): Sym => {
      const access = qualifiers.has("readonly") || qualifiers.has("writeonly") ? undefined : "read_write";
      const handle = isImage ? imageType(c, field, type) : viewType(type, view, span);
      return new Sym(
        "global",
        viewName(name, type, view),
        pointerTo(handle, "handle"),
        span,
        isImage ? sharingOf(c, declaration, [qualifiers], access) : undefined,
      );
    };
    const holdsDepths = !isImage && !opaque.isShadow && c.depthSlots.has(slotOf(field));
    const fixed = isImage || (opaque.class === "combined" && !holdsDepths) ? viewsOf(opaque) : [];
    return { name, type, views: new Map(fixed.map((view) => [view, declare(view)])), declare, holdsDepths };
  });
}
