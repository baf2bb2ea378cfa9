import {
  type AddressSpace,
  arrayOf,
  changingInterface,
  definePass,
  f16,
  isBufferSpace,
  LAYOUT_FACTS,
  laidOutStruct,
  type PlacedMember,
  roundUp,
  type StructType,
  type Tree,
  type Type,
  u32,
  vectorOf,
} from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";
import { asType, MOVES_VARIABLES, moveGlobals, type Storage, stored } from "@nanoshade/transform";
import { type GlslOutputOptions, isForVulkan } from "../options.ts";
import { inWords } from "./word-storage.ts";

/** What std140 rounds arrays, columns and structures up to. */
const ROW = 16;

/** A type that GLSL lays out with every part at the offset that it has in the IR. */
interface Fitted {
  readonly type: Type;
  /** Given if padding was added. */
  readonly storage?: Storage;
  /** These two are GLSL's. */
  readonly size: number;
  readonly align: number;
}

/** Members that fill the bytes from one offset to another. In std140, only an array of rows has no gaps. */
function std140Padding(from: number, to: number): PlacedMember[] {
  const members: PlacedMember[] = [];
  for (let offset = from; offset < to; offset += members[members.length - 1].type.size) {
    const rows = offset % ROW === 0 ? Math.floor((to - offset) / ROW) : 0;
    const scalar = offset % 4 === 0 && to - offset >= 4 ? u32 : f16;
    members.push({ name: `padding_${offset}`, type: rows > 0 ? arrayOf(vectorOf(u32, 4), rows) : scalar, offset });
  }
  return members;
}

/** The same for std430, which packs an array of scalars tightly. It must not raise a structure's `align`. */
function std430Padding(from: number, to: number, align: number): PlacedMember[] {
  const scalar = (from | to | align) % 4 === 0 ? u32 : f16;
  const count = (to - from) / scalar.size;
  return [{ name: `padding_${from}`, type: count > 1 ? arrayOf(scalar, count) : scalar, offset: from }];
}

/** Fits types to one of GLSL's layouts. It gives nothing for a type whose parts are too close together for that. */
class Fitter {
  /** The least alignment of an array, a column or a structure. */
  private readonly least: number;
  private readonly known = new Map<Type, Fitted | undefined>();

  constructor(least: number) {
    this.least = least;
  }

  fit(type: Type): Fitted | undefined {
    if (!this.known.has(type)) this.known.set(type, this.workOut(type));
    return this.known.get(type);
  }

  /** The members of a block need no padding after them. */
  fitBlock(type: Type): Fitted | undefined {
    return type.kind === "struct" ? this.fitStruct(type, 0) : this.fit(type);
  }

  private workOut(type: Type): Fitted | undefined {
    if (type.kind === "struct") return this.fitStruct(type, type.size);
    if (type.kind !== "array" && type.kind !== "matrix") return { type, size: type.size, align: type.align };
    const element = this.fit(type.element);
    const align = Math.max(this.least, element?.align ?? 1);
    if (!element || roundUp(align, element.size) !== type.stride) return undefined;
    if (!element.storage) return { type, size: type.size, align };
    const storage = asType(arrayOf(element.type, type.count || undefined), element.storage);
    return { type: storage.type, storage, size: type.size, align };
  }

  private fitStruct(struct: StructType, size: number): Fitted | undefined {
    const placed: PlacedMember[] = [];
    const parts: { readonly position: number; readonly storage: Storage | undefined }[] = [];
    let [end, align] = [0, this.least];
    const padTo = (offset: number, nextAlign: number): void => {
      if (roundUp(nextAlign, end) >= offset) return;
      placed.push(...(this.least === ROW ? std140Padding(end, offset) : std430Padding(end, offset, struct.align)));
      end = offset;
    };
    for (const { name, type, offset } of struct.members) {
      const part = this.fit(type);
      if (!part || offset < end || offset % part.align !== 0) return undefined;
      padTo(offset, part.align);
      parts.push({ position: placed.length, storage: part.storage });
      placed.push({ name, type: part.type, offset });
      end = offset + part.size;
      align = Math.max(align, part.align);
    }
    padTo(size, align);
    const layout = { size: roundUp(align, end), align };
    if (placed.length === parts.length && !parts.some(({ storage }) => storage)) return { type: struct, ...layout };
    const last = placed.pop() as PlacedMember;
    const type = laidOutStruct(struct.name, [...placed, size > 0 ? { ...last, size: size - last.offset } : last]);
    const part: Storage["part"] = (pointer, { position = 0 }, b) => ({
      pointer: b.part(pointer, parts[position].position),
      storage: parts[position].storage,
    });
    return { type, storage: { type, part }, ...layout };
  }
}

/** Whether a buffer is declared with the layout std140, and not std430. */
export const isStd140 = (space: AddressSpace, isVulkan: boolean): boolean =>
  space === "uniform" || (space === "immediate" && !isVulkan);

/**
 * GLSL works out the offsets in a block by std140 or std430, and has no `@size` or `@align`. Gaps that it would not
 * leave are filled with members. A uniform buffer whose parts are closer than std140 allows is declared as words.
 *
 * Before: `struct S { @size(8) a: f32, b: f32 } var<uniform> s: S; var<uniform> m: mat2x2f;`
 * After:  `struct S { a: f32, padding_4: u32, b: f32 } var<uniform> s: S; var<uniform> m: array<vec4u, 1>;`
 */
export const layOutBlocks = changingInterface(
  ["bindings"],
  definePass({
    name: "lay-out-blocks",
    summary: "Declares each buffer so that std140 or std430 puts every part at its offset",
    requires: [...MOVES_VARIABLES.requires, ...LAYOUT_FACTS, "buffer-view"],
    introduces: [...MOVES_VARIABLES.introduces, "index-needs-guard"],
    run(tree: Tree, { options }: Context<GlslOutputOptions>) {
      const [std140, std430] = [new Fitter(ROW), new Fitter(1)];
      return moveGlobals(tree, (global, { space, element }) => {
        if (!isBufferSpace(space)) return undefined;
        const fitted = (isStd140(space, isForVulkan(options)) ? std140 : std430).fitBlock(element);
        return stored(global, fitted ? fitted.storage : inWords(element));
      });
    },
  }),
);
