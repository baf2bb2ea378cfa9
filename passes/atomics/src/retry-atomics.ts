import {
  atomicOf,
  type Builder,
  type BuiltinCall,
  definePass,
  type Expression,
  Has,
  isMixedSignAtomic,
  make,
  node,
  type PointerType,
  pointerTo,
  rewrite,
  type ScalarType,
  scalarOf,
} from "@nanoshade/ir";

/** Evaluates the indices of a cast pointer, and casts it to an atomic of its memory's own signedness. */
function pinnedCast({ args: [given], span }: Expression, b: Builder): Expression {
  const pointer = b.pin(given as Expression);
  const { element, space, access } = pointer.type as PointerType;
  return node("bitcast", pointerTo(atomicOf(element as ScalarType), space, access), undefined, [pointer], span);
}

function strongExchange({ op, args }: BuiltinCall, b: Builder): Expression {
  const operands = [pinnedCast(args[0], b), ...b.pinAll(args.slice(1))];
  const result = b.variable(b.op(op, ...operands), "exchange");
  b.loop(() => {
    const hasFailed = b.not(b.load(b.part(result, 1)));
    b.emit(make.breakUnless(b.op("&", hasFailed, b.op("==", b.load(b.part(result, 0)), operands[1]))));
    b.store(result, b.op(op, ...operands));
  });
  return b.load(result);
}

function extremum({ op, type, args }: BuiltinCall, b: Builder): Expression {
  const [pointer, operand] = [pinnedCast(args[0], b), b.pin(args[1])];
  const old = b.variable(b.op("atomicLoad", pointer), "old");
  const oldValue = b.convert(b.load(old), scalarOf(type));
  b.loop(() => {
    const wanted = b.convert(
      b.op(op.name === "atomicMin" ? "min" : "max", oldValue, operand),
      scalarOf(b.load(old).type),
    );
    const result = b.let(b.op("atomicCompareExchangeWeak", pointer, b.load(old), wanted), "exchange");
    b.emit(make.breakUnless(b.not(b.part(result, 1))));
    b.store(old, b.part(result, 0));
  });
  return oldValue;
}

/**
 * A plain compare-exchange may fail although the values are equal, while one on a cast pointer may not. And a plain
 * minimum and maximum take their signedness from the memory, while those take it from the cast. Both are made up for by
 * trying again.
 *
 * Before: `old = atomicCompareExchangeWeak(&x, 0u, 1u).old_value;`
 * After:  `var r = atomicCompareExchangeWeak(&x, 0u, 1u); while !r.exchanged & (r.old_value == 0u) { r = …; } old = r.old_value;`
 */
export const retryAtomics = definePass({
  name: "retry-atomics",
  summary: "Spells out, as loops, the atomic operations that a declared atomic has only weaker forms of",
  removes: ["mixed-sign-atomic"],
  introduces: ["local-declaration"],
  run: rewrite({
    within: Has.AtomicCast,
    builtin(call, b) {
      const [pointer] = call.args;
      if (pointer?.kind !== "bitcast" || pointer.type.kind !== "pointer") return undefined;
      if (call.op.name === "atomicCompareExchangeWeak") return strongExchange(call, b);
      return isMixedSignAtomic(pointer) ? extremum(call, b) : undefined;
    },
  }),
});
