/** The instructions that only move the parts of values about. */
import { Op } from "@nanoshade/spirv-format";
import { select } from "../operations/arithmetic.ts";
import { concatenate, elementPlace, gather, inRegisters, load, partOf, store } from "../operations/places.ts";
import type { Family } from "./context.ts";
import { refusal } from "./module.ts";

/** In a shuffle, this stands for a component that has no source. */
const NO_COMPONENT = 0xffffffff;

export const composites: Family = (context, instruction) => {
  const { asm } = context;
  const { opcode, type, args } = instruction;
  const operand = (position: number) => context.operand(args[position]);
  const unspecified = (count: number): number => {
    const at = asm.allocate(count);
    asm.clear(at, count, "unspecified");
    return at;
  };
  switch (opcode) {
    case Op.Undef:
      return unspecified(context.layoutOf(type).scalars);
    case Op.CopyObject:
    case Op.CopyLogical:
      return operand(0).at;
    case Op.Select:
      return select(asm, operand(0), operand(1).at, operand(2).at, context.layoutOf(type).scalars);
    case Op.CompositeConstruct:
    case Op.SampledImage: {
      const parts = args.map((id) => context.operand(id));
      const given = parts.reduce((sum, { layout }) => sum + layout.scalars, 0);
      if (given !== context.layoutOf(type).scalars) throw refusal("malformed", instruction, "does not fill its type");
      return concatenate(asm, parts);
    }
    case Op.Image:
      return operand(0).at;
    case Op.CompositeExtract:
      return args.slice(1).reduce(partOf, operand(0)).at;
    case Op.CompositeInsert: {
      const [part, { at, layout }] = [operand(0), operand(1)];
      const copy = { at: asm.snapshot(at, layout.scalars), layout };
      asm.move(args.slice(2).reduce(partOf, copy).at, part.at, part.layout.scalars);
      return copy.at;
    }
    case Op.VectorShuffle: {
      const [first, second] = [operand(0), operand(1)];
      const split = first.layout.scalars;
      const source = (i: number): number =>
        i === NO_COMPONENT ? unspecified(1) : i < split ? first.at + i : second.at + i - split;
      return gather(asm, args.slice(2).map(source));
    }
    case Op.VectorExtractDynamic:
      return load(asm, elementPlace(asm, inRegisters(operand(0)), operand(1).at, false));
    case Op.VectorInsertDynamic: {
      const { at, layout } = operand(0);
      const copy = { at: asm.snapshot(at, layout.scalars), layout };
      store(asm, elementPlace(asm, inRegisters(copy), operand(2).at, false), operand(1).at);
      return copy.at;
    }
    default:
      return undefined;
  }
};
