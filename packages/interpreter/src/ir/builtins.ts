/** Calls to builtins. Those with a kernel come from the table, and the rest are told apart by their rows. */

import {
  BIAS_RANGE,
  type Builtin,
  type BuiltinCall,
  type BuiltinName,
  builtinNamed,
  extentCount,
  Has,
  isBuffer,
  isMatrixProduct,
  storedType,
  type TextureType,
  type TextureUse,
  textureAmong,
  textureRoles,
} from "@nanoshade/ir";
import { numbersLayout, SCALAR_LAYOUTS, scalarIn } from "../layout.ts";
import type { Assembler, Operand } from "../machine/assembler.ts";
import { Code, ZERO } from "../machine/code.ts";
import { Ordered } from "../machine/races.ts";
import { applyBuiltin, linearProduct } from "../operations/arithmetic.ts";
import { atomic, UPDATES, type Update } from "../operations/atomics.ts";
import { barrier } from "../operations/barriers.ts";
import { convert, convertRounding } from "../operations/conversions.ts";
import { gather, lengthOf, load } from "../operations/places.ts";
import * as subgroups from "../operations/subgroups.ts";
import * as textures from "../operations/textures.ts";
import { RunError } from "../outcome.ts";
import { bufferLength } from "./buffer-views.ts";
import type { ExpressionCompiler } from "./expressions.ts";

type Table<Entry> = Readonly<Record<string, Entry | undefined>>;

/** For a signed atomic, and then for an unsigned one if that differs. */
const ATOMICS: Table<readonly Update[]> = {
  atomicLoad: [UPDATES.load],
  atomicStore: [UPDATES.store],
  atomicExchange: [UPDATES.exchange],
  atomicCompareExchangeWeak: [UPDATES.compareExchange],
  atomicAdd: [UPDATES.add],
  atomicSub: [UPDATES.subtract],
  atomicMin: [UPDATES.signedMin, UPDATES.unsignedMin],
  atomicMax: [UPDATES.signedMax, UPDATES.unsignedMax],
  atomicAnd: [UPDATES.and],
  atomicOr: [UPDATES.or],
  atomicXor: [UPDATES.xor],
};

function onPointer(compiler: ExpressionCompiler, { op: { name }, args, span }: BuiltinCall): number {
  const { asm } = compiler;
  const place = compiler.place(args[0]);
  const values = args.slice(1).map((arg) => compiler.value(arg));
  asm.origin = span;
  if (name === "arrayLength")
    return isBuffer(storedType(args[0].type)) ? bufferLength(asm, place) : lengthOf(asm, place);
  const updates = ATOMICS[name];
  if (!updates) {
    asm.meet({ scope: "workgroup", orders: Ordered.workgroup });
    const value = load(asm, place);
    asm.meet({ scope: "workgroup", orders: Ordered.workgroup });
    return value;
  }
  const update = (scalarIn(place.layout) === "u32" && updates[1]) || updates[0];
  if (update !== UPDATES.compareExchange) return atomic(asm, place, update, values[0]);
  const [expected, replacement] = values;
  const old = atomic(asm, place, update, replacement, expected);
  return gather(asm, [old, asm.compute(Code.Equal, old, expected)]);
}

function onSubgroup(
  asm: Assembler,
  { row: { reduction, exchange } }: Builtin,
  [value, id]: readonly Operand[],
): number {
  if (reduction) return subgroups.combine(asm, value, reduction.combiner, reduction.scan);
  if (!exchange) return value ? subgroups.ballot(asm, value.at) : subgroups.elect(asm);
  const { source, direction } = exchange;
  return subgroups.shuffle(
    asm,
    value,
    subgroups.SOURCES[source],
    direction === undefined ? id?.at : asm.constant(direction),
  );
}

/** Keeps coordinates half a texel inside the edges of a texture. */
function clampToEdge(asm: Assembler, { texture, coords }: textures.TextureOperands): Operand {
  const layout = numbersLayout("f32", 2);
  const apply = (name: BuiltinName, ...operands: Operand[]): Operand => ({
    at: applyBuiltin(asm, builtinNamed(name), layout, operands),
    layout,
  });
  const size = { at: textures.querySize(asm, { texture }, 2, false), layout: numbersLayout("u32", 2) };
  const margin = apply("/", asm.number(0.5, "f32"), { at: convert(asm, layout, size, true), layout });
  return apply("min", apply("max", coords as Operand, margin), apply("-", asm.number(1, "f32"), margin));
}

function onTexture(asm: Assembler, { op, args }: BuiltinCall, values: readonly Operand[]): number {
  const operands = {} as textures.TextureOperands;
  for (const [i, role] of textureRoles(op, args).entries()) operands[role] = values[i];
  const guarded = op.guard !== undefined;
  const { action, query, level } = op.row.texture as TextureUse;
  switch (query ?? action) {
    case "size":
      return textures.querySize(asm, operands, extentCount((textureAmong(args) as TextureType).shape), guarded);
    case "layers":
      return textures.querySize(asm, operands, 0, guarded);
    case "levels":
      return textures.queryLevels(asm, operands.texture);
    case "samples":
      return textures.querySamples(asm, operands.texture);
    case "load":
      return textures.loadTexel(asm, operands, guarded);
    case "store":
      textures.storeTexel(asm, operands, guarded);
      return ZERO;
    case "gather":
      return textures.gatherTexels(asm, operands);
  }
  if (level === "base-clamped") return textures.sampleTexture(asm, { ...operands, coords: clampToEdge(asm, operands) });
  if (operands.bias && guarded) {
    const layout = SCALAR_LAYOUTS.f32;
    const bounded = [operands.bias, ...BIAS_RANGE.map((bound) => asm.number(bound, "f32"))];
    operands.bias = { at: applyBuiltin(asm, builtinNamed("clamp"), layout, bounded), layout };
  }
  return textures.sampleTexture(asm, op.row.collective ? textures.withGradients(asm, operands) : operands);
}

export function compileBuiltin(compiler: ExpressionCompiler, call: BuiltinCall): number {
  const { asm } = compiler;
  const { op, args } = call;
  const { name } = op;
  if (args[0]?.type.kind === "pointer") return onPointer(compiler, call);
  const mayBorrow = op.isConst && !(call.has & Has.Effect);
  const operands = args.map((arg) => ({
    at: mayBorrow ? compiler.borrowed(arg) : compiler.value(arg),
    layout: compiler.layoutOf(arg.type),
  }));
  asm.origin = call.span;
  if (op.isConst) {
    const result = compiler.layoutOf(call.type);
    if (isMatrixProduct(op, args[0].type, args[1]?.type)) return linearProduct(asm, result, operands[0], operands[1]);
    return applyBuiltin(asm, op, result, operands);
  }
  const { ordering, floatControls } = op.qualifiers ?? {};
  if (ordering)
    return barrier(
      asm,
      ordering.semantics,
      op.row.collective && (op.row.collective === "subgroup" ? "subgroup" : "workgroup"),
    );
  if (name === "toF16" || name === "toF32") {
    const [result, rounding] = [compiler.layoutOf(call.type), floatControls?.rounding];
    return rounding ? convertRounding(asm, result, operands[0], rounding) : convert(asm, result, operands[0], false);
  }
  if (op.isTexture) return onTexture(asm, call, operands);
  if (op.row.collective === "subgroup") return onSubgroup(asm, op, operands);
  const { derivative, orders } = op.row;
  if (derivative?.axis === "both") return subgroups.filterWidth(asm, operands[0], derivative.fineness);
  if (derivative) return subgroups.derivative(asm, operands[0], derivative.axis, derivative.fineness).at;
  if (orders === undefined) throw new RunError("unsupported", `the builtin '${name}' cannot be interpreted`);
  asm.meet({ scope: "workgroup", orders: Ordered[orders] });
  return ZERO;
}
