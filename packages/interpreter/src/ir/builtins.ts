/** Calls to builtins. Those with a kernel come from the table, and the rest are told apart by name. */

import {
  type BuiltinCall,
  type BuiltinName,
  builtinNamed,
  extentCount,
  Has,
  isBuffer,
  isMatrixProduct,
  storedType,
  type TextureType,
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

const BARRIERS: Table<number> = {
  workgroupBarrier: Ordered.workgroup,
  storageBarrier: Ordered.storage,
  textureBarrier: Ordered.texture,
};

const SHUFFLES: Table<subgroups.Source> = {
  subgroupBroadcast: subgroups.SOURCES.at,
  subgroupBroadcastFirst: subgroups.SOURCES.first,
  subgroupShuffle: subgroups.SOURCES.at,
  subgroupShuffleUp: subgroups.SOURCES.up,
  subgroupShuffleDown: subgroups.SOURCES.down,
  subgroupShuffleXor: subgroups.SOURCES.xor,
  quadBroadcast: subgroups.SOURCES.inQuad,
};

const QUAD_SWAPS = ["quadSwapX", "quadSwapY", "quadSwapDiagonal"];

const COMBINERS: Table<subgroups.Combiner> = {
  Add: "+",
  Mul: "*",
  Min: "min",
  Max: "max",
  And: "&",
  All: "&",
  Or: "|",
  Any: "|",
  Xor: "^",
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

function onSubgroup(asm: Assembler, name: string, [value, id]: readonly Operand[]): number {
  if (name === "subgroupElect") return subgroups.elect(asm);
  if (name === "subgroupBallot") return subgroups.ballot(asm, value.at);
  const source = SHUFFLES[name];
  if (source) return subgroups.shuffle(asm, value, source, id?.at);
  const direction = QUAD_SWAPS.indexOf(name);
  if (direction >= 0) return subgroups.shuffle(asm, value, subgroups.SOURCES.swap, asm.constant(direction));
  const scan = name.includes("Inclusive") ? "inclusive" : name.includes("Exclusive") ? "exclusive" : "reduce";
  return subgroups.combine(
    asm,
    value,
    COMBINERS[name.replace(/^subgroup(..clusive)?/, "")] as subgroups.Combiner,
    scan,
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
  switch (op.name) {
    case "textureDimensions":
      return textures.querySize(asm, operands, extentCount((textureAmong(args) as TextureType).shape), guarded);
    case "textureNumLayers":
      return textures.querySize(asm, operands, 0, guarded);
    case "textureNumLevels":
      return textures.queryLevels(asm, operands.texture);
    case "textureNumSamples":
      return textures.querySamples(asm, operands.texture);
    case "textureLoad":
      return textures.loadTexel(asm, operands, guarded);
    case "textureStore":
      textures.storeTexel(asm, operands, guarded);
      return ZERO;
    case "textureGather":
    case "textureGatherCompare":
      return textures.gatherTexels(asm, operands);
    case "textureSampleBaseClampToEdge":
      return textures.sampleTexture(asm, { ...operands, coords: clampToEdge(asm, operands) });
  }
  if (operands.bias && guarded) {
    const layout = SCALAR_LAYOUTS.f32;
    const bounded = [operands.bias, asm.number(-16, "f32"), asm.number(15.99, "f32")];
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
      op.row.collective && (name === "subgroupBarrier" ? "subgroup" : "workgroup"),
    );
  if (name === "toF16" || name === "toF32") {
    const [result, rounding] = [compiler.layoutOf(call.type), floatControls?.rounding];
    return rounding ? convertRounding(asm, result, operands[0], rounding) : convert(asm, result, operands[0], false);
  }
  if (op.isTexture) return onTexture(asm, call, operands);
  if (op.row.collective === "subgroup") return onSubgroup(asm, name, operands);
  if (op.row.collective === "derivative") {
    const fineness = name.endsWith("Fine") ? "fine" : name.endsWith("Coarse") ? "coarse" : "either";
    if (name.startsWith("fwidth")) return subgroups.filterWidth(asm, operands[0], fineness);
    return subgroups.derivative(asm, operands[0], name.startsWith("dpdx") ? "x" : "y", fineness).at;
  }
  const orders = BARRIERS[name];
  if (orders === undefined) throw new RunError("unsupported", `the builtin '${name}' cannot be interpreted`);
  asm.meet({ scope: "workgroup", orders });
  return ZERO;
}
