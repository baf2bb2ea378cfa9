/** Samplers and images. A Tree has them only as whole globals and parameters, so whatever holds some is taken apart. */

import {
  arrayOf,
  type Case,
  comparisonSampler,
  type Expression,
  f32,
  Inexpressible,
  i32,
  isConstructible,
  isHandle,
  make,
  type ScalarType,
  type Sym,
  sampler,
  structOf,
  TEXTURE_SHAPES,
  type TextureShape,
  type Type,
  textureOf,
  u32,
  voidType,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import type { Version } from "../syntax.ts";
import type { Checker } from "./checker.ts";
import { NOTHING, nodesOf, type Operand } from "./operand.ts";

/** What the name of a sampler or image type says. */
export interface Opaque {
  readonly class: "combined" | "texture" | "sampler" | "image";
  readonly element: ScalarType;
  readonly dimension: string;
  readonly isArrayed: boolean;
  readonly isMultisampled: boolean;
  readonly isShadow: boolean;
}

const OPAQUE_NAME = /^([iu]?)(sampler|texture|image)(1D|2D|3D|Cube|2DRect|Buffer|)(MS)?(Array)?(Shadow)?$/;

export function opaqueNamed(name: string): Opaque | undefined {
  const match = OPAQUE_NAME.exec(name);
  if (!match) return undefined;
  const [, prefix, kind, dimension, multisampled, arrayed, shadow] = match;
  if (dimension === "" && name !== "sampler" && name !== "samplerShadow") return undefined;
  if ((multisampled && dimension !== "2D") || (arrayed && !/^([12]D|Cube)$/.test(dimension))) return undefined;
  if (shadow && (prefix || kind !== "sampler" || multisampled || dimension === "3D" || dimension === "Buffer"))
    return undefined;
  return {
    class: kind === "sampler" && dimension ? "combined" : (kind as Opaque["class"]),
    element: prefix === "i" ? i32 : prefix === "u" ? u32 : f32,
    dimension,
    isArrayed: !!arrayed,
    isMultisampled: !!multisampled,
    isShadow: !!shadow,
  };
}

export const opaqueOf = ({ name }: Type): Opaque => opaqueNamed(name) as Opaque;

/** The first version that has a type of sampler or image. */
export function firstVersionOf(name: string, opaque: Opaque): Version {
  if (name === "sampler2D" || name === "samplerCube") return 100;
  const { dimension, isArrayed, isMultisampled } = opaque;
  const isInEs =
    /^([23]D|Cube)$/.test(dimension) &&
    opaque.class !== "texture" &&
    !(isArrayed && (isMultisampled || dimension === "Cube"));
  if (!isInEs || (opaque.class === "image" && isMultisampled)) return 450;
  return opaque.class === "image" || isMultisampled ? 310 : 300;
}

/** The shape in a Tree, if there is one. */
export function shapeOf(opaque: Opaque, prefix: "" | "depth_" | "storage_"): TextureShape | undefined {
  const { dimension, isArrayed, isMultisampled } = opaque;
  return TEXTURE_SHAPES[
    `texture_${prefix}${isMultisampled ? "multisampled_" : ""}${dimension.toLowerCase()}${isArrayed ? "_array" : ""}`
  ];
}

/** A way to see a sampler or an image, each of which has a type of its own in a Tree. */
export type View = "texture" | "depth" | "sampler" | "comparison";

/** The views that a type has as it is declared. A multisampled texture is never sampled, so it needs no sampler. */
export function viewsOf({ class: kind, isShadow, isMultisampled }: Opaque): View[] {
  const [texture, filter] = isShadow ? (["depth", "comparison"] as const) : (["texture", "sampler"] as const);
  return kind === "combined" && !isMultisampled ? [texture, filter] : [kind === "sampler" ? filter : texture];
}

export const isSamplerView = (view: View): boolean => view === "sampler" || view === "comparison";

export function viewType(type: Type, view: View, span: Span): Type {
  if (isSamplerView(view)) return view === "sampler" ? sampler : comparisonSampler;
  const opaque = opaqueOf(type);
  const shape = shapeOf(opaque, view === "depth" ? "depth_" : "");
  if (!shape) throw new Inexpressible({}, `the type '${type.name}'`, span);
  return textureOf(shape, opaque.element);
}

/** One sampler or image. */
export interface Resource {
  /** Such as `lights[1].shadow`. */
  readonly name: string;
  readonly type: Type;
  /** Those that it has been given so far. */
  readonly views: Map<View, Sym>;
  /** Declares another view. A parameter cannot. */
  readonly declare?: (view: View) => Sym;
  /** Its binding is compared with somewhere, whatever its own type says. */
  readonly holdsDepths?: boolean;
  /** For `sampler2D(t, s)`: the texture and the sampler. */
  readonly parts?: readonly Resource[];
}

export function useView(c: Checker, resource: Resource, view: View): Expression {
  const { parts, views, declare, name, type } = resource;
  if (parts) return useView(c, parts[Number(isSamplerView(view))], view);
  const symbol = views.get(view) ?? declare?.(view);
  if (!symbol) {
    const manner = view === "depth" || view === "comparison" ? "for" : "other than for";
    throw new Inexpressible({}, `the use of the ${type.name} parameter '${name}' ${manner} a depth comparison`, c.span);
  }
  views.set(view, symbol);
  return symbol.kind === "global" ? c.load(c.use(symbol)) : c.use(symbol);
}

/** The samplers and images in an operand, in the order of its members and elements. */
export interface Handles {
  /** If an index is known only at run time, the position in `options` of the list that it chooses. */
  readonly selector: Expression | undefined;
  readonly options: readonly (readonly Resource[])[];
}

export const handlesOf = (resources: readonly Resource[]): Handles | undefined =>
  resources.length > 0 ? { selector: undefined, options: [resources] } : undefined;

const MAX_HANDLES = 1024;

export function handleCount(c: Checker, type: Type): number {
  if (isConstructible(type)) return 0;
  if (type.kind === "array") return (type.count || 1) * handleCount(c, type.element);
  if (type.kind !== "struct") return Number(isHandle(type));
  // Counting stops early, since structures that each hold the last one twice double in size.
  let count = 0;
  for (const member of type.members) if (count <= MAX_HANDLES) count += handleCount(c, member.type);
  return count;
}

/** The name and the type of each sampler and image in a variable. */
export function leavesOf(c: Checker, name: string, type: Type, span: Span): { name: string; type: Type }[] {
  const count = handleCount(c, type);
  if (count === 0) return [];
  if (count > MAX_HANDLES)
    throw new SourceError("limit", `a variable can hold at most ${MAX_HANDLES} samplers and images`, span);
  if (type.kind === "struct")
    return type.members.flatMap((member) => leavesOf(c, `${name}.${member.name}`, member.type, span));
  if (type.kind !== "array") return [{ name, type }];
  return Array.from({ length: type.count }, (_, i) => leavesOf(c, `${name}[${i}]`, type.element, span)).flat();
}

/** `lights[1].shadow` gives `lights_1_shadow`, and `lights_1_shadow_sampler` beside it. */
export function viewName(name: string, type: Type, view: View): string {
  const isSecond = view !== viewsOf(opaqueOf(type))[0];
  return (
    name.replace(/\]/g, "").replace(/[.[]/g, "_") +
    (isSecond ? `_${isSamplerView(view) && opaqueOf(type).class === "combined" ? "sampler" : view}` : "")
  );
}

/** The type without its samplers and images, if anything is left. */
export function dataTypeOf(c: Checker, type: Type): Type | undefined {
  if (handleCount(c, type) === 0) return type;
  if (type.kind === "array") {
    const element = dataTypeOf(c, type.element);
    return element && arrayOf(element, type.count);
  }
  if (type.kind === "struct" && !c.dataTypes.has(type)) {
    const members = type.members.flatMap(({ name, type: whole }) => {
      const data = dataTypeOf(c, whole);
      return data ? [{ name, type: data }] : [];
    });
    c.dataTypes.set(type, members.length > 0 ? structOf(type.name, members) : undefined);
  }
  return c.dataTypes.get(type);
}

export function sliceOfHandles({ selector, options }: Handles, start: number, count: number): Handles | undefined {
  return count === 0 ? undefined : { selector, options: options.map((each) => each.slice(start, start + count)) };
}

/** Every pairing of an option of `first` with one of `count` others, between which `selector` chooses. */
export function crossHandles(
  c: Checker,
  first: Handles,
  selector: Expression | undefined,
  count: number,
  combine: (resources: readonly Resource[], position: number) => readonly Resource[],
): Handles {
  if (first.options.length * count > MAX_HANDLES) {
    throw new SourceError("limit", `a call can choose among at most ${MAX_HANDLES} samplers and images`, c.span);
  }
  return {
    selector:
      first.selector && selector ? c.op("+", c.op("*", first.selector, count), selector) : (first.selector ?? selector),
    options: first.options.flatMap((resources) => Array.from({ length: count }, (_, i) => combine(resources, i))),
  };
}

/** The handles of several operands, one after another. */
export function joinHandles(c: Checker, operands: readonly Operand[]): Handles {
  let joined: Handles = { selector: undefined, options: [[]] };
  for (const { handles } of operands) {
    if (!handles) continue;
    const { selector, options } = handles;
    joined = crossHandles(c, joined, selector, options.length, (resources, i) => [...resources, ...options[i]]);
  }
  return joined;
}

/** Makes a call that takes samplers or images. If those are chosen at run time, a switch has the call for each choice. */
export function callWithHandles(
  c: Checker,
  operands: readonly Operand[],
  type: Type,
  call: (resources: readonly Resource[], values: readonly Expression[]) => Expression,
): Expression {
  const { selector, options } = joinHandles(c, operands);
  if (!selector) return call(options[0], nodesOf(operands));
  const values = c.pinAll(nodesOf(operands));
  const result = type === voidType ? undefined : c.local("chosen", type);
  const cases = options.map((resources, i): Case => {
    const body = c.block(() => {
      const value = call(resources, values);
      if (result) c.store(result, value);
      else if (value !== NOTHING) c.evaluate(value);
    });
    return make.statement("case", [i === options.length - 1 ? "default" : i], [body], c.span);
  });
  c.emit(make.statement("switch", undefined, [selector, ...cases], c.span));
  return result ? c.load(result) : NOTHING;
}
