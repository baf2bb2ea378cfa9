import {
  bool,
  changingInterface,
  definePass,
  isNumeric,
  LAYOUT_FACTS,
  laidOutArray,
  laidOutMatrix,
  laidOutStruct,
  type Type,
  u32,
  withScalar,
} from "@nanoshade/ir";
import { MOVES_VARIABLES, moveGlobals, type Storage, stored } from "@nanoshade/transform";
import { type InterfaceVariable, interfaceOf } from "../interface.ts";
import { type Placement, placementOf } from "./buffer-layout.ts";

/** A buffer holds a boolean as 32 bits, which are true unless they are all zero. */
const asWords = (type: Type): Storage => ({
  type: withScalar(type, u32),
  part: (pointer, step) => ({ pointer: step.of(pointer), storage: asWords(bool) }),
  read: (pointer, b) => b.op("!=", b.load(pointer), 0),
  write: (pointer, value, b) => b.store(pointer, b.convert(value, u32)),
});

const asStrided = (type: Type): Storage => ({
  type,
  read: (pointer, b) => b.load(pointer),
  write: (pointer, value, b) => b.store(pointer, value),
});

/** Nothing if the natural layout of the block is already the right one. */
function storageOf(block: Placement, suffix: string): Storage | undefined {
  const known = new Map<Placement, Storage | undefined>();
  const of = (placement: Placement): Storage | undefined => {
    if (!known.has(placement)) known.set(placement, make(placement));
    return known.get(placement);
  };
  function make(placement: Placement): Storage | undefined {
    const { type, stride, isRowMajor, offsets } = placement;
    if (type.kind === "matrix")
      return isRowMajor || stride !== type.stride ? asStrided(laidOutMatrix(type, stride, isRowMajor)) : undefined;
    if (isNumeric(type)) return type.scalar === bool ? asWords(type) : undefined;
    const parts = placement.parts.map(of);
    if (type.kind === "array") {
      const [storage] = parts;
      if (!storage && stride === type.stride) return undefined;
      const memory = laidOutArray(storage?.type ?? type.element, type.sizedBy ?? (type.count || undefined), stride);
      return storage
        ? { type: memory, part: (pointer, step) => ({ pointer: step.of(pointer), storage }) }
        : asStrided(memory);
    }
    if (type.kind !== "struct" || type.members.every(({ offset }, i) => !parts[i] && offset === offsets[i]))
      return undefined;
    const members = type.members.map(({ name, type }, i) => ({
      name,
      type: parts[i]?.type ?? type,
      offset: offsets[i],
    }));
    return {
      type: laidOutStruct(placement === block ? type.name : type.name + suffix, members),
      part: (pointer, step) => ({ pointer: step.of(pointer), storage: parts[step.position as number] }),
    };
  }
  return of(block);
}

const isBuffer = ({ blockName, storage }: InterfaceVariable): boolean =>
  blockName !== undefined && storage !== "in" && storage !== "out";

/**
 * The checker gives every type its natural layout, while the host fills a block by GLSL's rules. This says where each
 * byte is, and the back ends' passes then find types that put it there.
 *
 * Before: `layout(std140) uniform B { bool on; float w[2]; }; … if (on) { … }`
 * After:  `struct B { @size(16) on: u32, w: @stride(16) array<f32, 2> } … if b.on != 0 { … }`
 */
export const layOutBuffers = changingInterface(
  ["bindings"],
  definePass({
    name: "lay-out-buffers",
    summary: "Gives each block the offsets and strides of its layout, and keeps its booleans as integers",
    requires: MOVES_VARIABLES.requires,
    introduces: [...MOVES_VARIABLES.introduces, ...LAYOUT_FACTS],
    run(tree) {
      const { variables, fields } = interfaceOf(tree);
      const layouts = new Map(variables.filter(isBuffer).map(({ symbol, layout }) => [symbol, layout]));
      return moveGlobals(tree, (global, { element }) => {
        const layout = layouts.get(global.symbol);
        const suffix = layout?.packing === "std430" ? "Std430" : layout?.packing === "scalar" ? "Scalar" : "Std140";
        return layout && stored(global, storageOf(placementOf(element, layout, fields), suffix));
      });
    },
  }),
);
