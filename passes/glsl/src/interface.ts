/**
 * How the Tree of one checked stage says what it declares. The checker knows one stage, and assigns nothing: it gives no
 * location, binding or offset that the author did not write, and keeps none of WebGL's conventions.
 *
 * | GLSL | Global of the Tree |
 * |---|---|
 * | `in`, `out`, `attribute`, `varying`, and their blocks | in the input or output space. Its `io` has what was written. |
 * | a built-in variable, if it is used | the same, under its GLSL name and with its GLSL type. `gl_FragColor` and `gl_FragData` are at location 0, and the `io` of `gl_PointCoord` is empty. |
 * | a loose uniform, and `gl_DepthRange` | in the uniform space, with no binding. Its type leaves out samplers and images. |
 * | a `uniform`, `buffer` or `push_constant` block | in the uniform, storage or immediate space. It is a structure, or an array of them for an array of blocks. |
 * | a sampler or an image, wherever it is | a texture, a sampler or both, in the handle space. Functions already take them apart. |
 *
 * Every type has its natural layout and may hold booleans, so buffers have yet to be laid out. An atomic builtin takes a
 * cast pointer to a plain integer. The entry point is `main`, and its `interface` lists every input and output.
 */

import {
  type Annotation,
  defineAnnotation,
  type Stage,
  type StructType,
  type Sym,
  type Tree,
  type Type,
} from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";
import type { Version } from "./syntax.ts";

export type Precision = "lowp" | "mediump" | "highp";

/** The items of `layout(…)`, after those that are inherited from the block and from defaults. */
export interface Layout {
  readonly location?: number;
  readonly component?: number;
  readonly index?: number;
  readonly set?: number;
  readonly binding?: number;
  readonly offset?: number;
  readonly align?: number;
  /** Every uniform or buffer block has one, and so has each of its members. */
  readonly packing?: "shared" | "packed" | "std140" | "std430" | "scalar";
  readonly matrices?: "row_major" | "column_major";
  /** Of an image, as GLSL spells it. */
  readonly format?: string;
}

/** A variable or a member, as it was declared. */
export interface Field {
  readonly name: string;
  /**
   * Samplers and images are still in it, each as a type of the kind `texture` or `sampler` that has its GLSL name, such as
   * `sampler2D`. `typeName` spells any type as GLSL does.
   */
  readonly type: Type;
  /** The one that was written, or else the default. Structures, booleans and Vulkan's GLSL may have none. */
  readonly precision: Precision | undefined;
  readonly layout: Layout;
  /** The other qualifiers, such as `flat`, `centroid`, `invariant` and `readonly`. */
  readonly qualifiers: ReadonlySet<string>;
  readonly span: Span;
}

/** One sampler or image of a uniform. */
export interface Handle {
  /** As WebGL would name it, such as `lights[1].shadow`. */
  readonly name: string;
  /** Such as `sampler2DShadow`. */
  readonly typeName: string;
  /**
   * A combined sampler that is not multisampled has a texture and then a sampler, and anything else has one symbol. In
   * Vulkan's GLSL, what is used both with and without comparison has a symbol for each view that its uses need.
   */
  readonly symbols: readonly Sym[];
  /** Whether a function names it. */
  readonly isUsed: boolean;
}

/** Something that a stage shares with the host or with another stage. */
export interface InterfaceVariable extends Field {
  readonly storage: "in" | "out" | "uniform" | "buffer" | "push_constant";
  /** For a block, the name by which it is linked. `name` is then that of the instance, and is empty if there is none. */
  readonly blockName: string | undefined;
  /** The global that holds its data. A uniform that has only samplers or images has none. */
  readonly symbol: Sym | undefined;
  /** In the order of its members and elements. Their globals have no group or binding yet. */
  readonly handles: readonly Handle[];
  /** Whether any function names it, which GLSL calls static use. */
  readonly isUsed: boolean;
}

export interface StageInterface {
  readonly version: Version;
  readonly stage: Stage;
  /** In the order of their declarations. The built-in ones, whose names start with `gl_`, are there if they are used or qualified. */
  readonly variables: readonly InterfaceVariable[];
  /** The members of each structure and block that is in the `type` of a field. */
  readonly fields: ReadonlyMap<StructType, readonly Field[]>;
  /** It enables `GL_EXT_draw_buffers`. */
  readonly hasDrawBuffers: boolean;
}

export const MAX_DRAW_BUFFERS = 8;

/** The checker puts it on the Tree of each stage. */
export const stageInterface: Annotation<StageInterface> = defineAnnotation("glsl-interface");

export const interfaceOf = (tree: Tree): StageInterface => stageInterface.get(tree) as StageInterface;

const PREFIXES: Readonly<Record<string, string>> = { bool: "b", signed: "i", unsigned: "u", float: "" };
const SCALARS: Readonly<Record<string, string>> = { bool: "bool", signed: "int", unsigned: "uint", float: "float" };

/** A type as GLSL spells it. */
export function typeName(type: Type): string {
  switch (type.kind) {
    case "scalar":
      return SCALARS[type.family];
    case "vector":
      return `${PREFIXES[type.scalar.family]}vec${type.count}`;
    case "matrix":
      return `mat${type.count}${type.count === type.element.count ? "" : `x${type.element.count}`}`;
    case "array":
      return typeName(type.element).replace(/(?=\[)|$/, `[${type.count || type.sizedBy?.name || ""}]`);
    default:
      return type.name;
  }
}
