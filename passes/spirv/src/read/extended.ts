/** The GLSL.std.450 instructions that the builtin table lacks, or has with other operands. */

import {
  type BuiltinName,
  builtinNamed,
  type Expression,
  make,
  Scalars,
  type ScalarType,
  storedType,
  vectorOf,
} from "@nanoshade/ir";
import { givingPair } from "./arithmetic.ts";
import type { Lift, Lifter } from "./lifter.ts";
import { storeThrough } from "./memory.ts";

function floats(r: Lifter): Expression[] {
  const args = r.operands();
  for (const arg of args) r.expectScalars(arg, Scalars.float);
  return args;
}

const plainly =
  (name: BuiltinName): Lift =>
  (r) =>
    r.apply(builtinNamed(name).unguarded, floats(r));

/** WGSL has these for vectors only. A scalar is a vector along the x axis. */
const geometric =
  (name: BuiltinName, vectors: number): Lift =>
  (r, type) => {
    const args = floats(r);
    if (type.kind !== "scalar") return r.op(name, ...args);
    const widen = (arg: Expression): Expression =>
      r.construct(vectorOf(type as ScalarType, 2), [r.expect(arg, type, "an operand"), r.constant(type, 0)]);
    return make.member(r.op(name, ...args.map((arg, i) => (i < vectors ? widen(arg) : arg))), 0);
  };

/** Gives both parts of the result, in a structure of the module's own. */
const withStruct = (name: "modf" | "frexp"): Lift =>
  givingPair((r) => {
    const result = r.pin(r.op(name, r.value(0)));
    return [make.member(result, 0), make.member(result, 1)];
  });

/** Gives the fraction, and stores the other part. */
const withPointer =
  (name: "modf" | "frexp"): Lift =>
  (r) => {
    const result = r.pin(r.op(name, r.atom(0)));
    const pointer = r.pointer(1);
    storeThrough(r, pointer, r.asResult(make.member(result, 1), storedType(pointer.type)));
    return make.member(result, 0);
  };

export const EXTENDED: Readonly<Record<string, Lift>> = {
  Round: plainly("round"),
  NClamp: plainly("clampNumber"),
  FClamp: plainly("clamp"),
  Normalize: geometric("normalize", 1),
  FaceForward: geometric("faceForward", 3),
  Reflect: geometric("reflect", 2),
  Refract: geometric("refract", 2),
  ModfStruct: withStruct("modf"),
  FrexpStruct: withStruct("frexp"),
  Modf: withPointer("modf"),
  Frexp: withPointer("frexp"),
};
