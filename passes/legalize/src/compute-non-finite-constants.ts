import {
  type Builder,
  definePass,
  type Expression,
  FACTS,
  f32,
  f32ToBits,
  type Global,
  hasNonFiniteConstant,
  make,
  mapFunctions,
  node,
  rewrite,
  scalarOf,
  walk,
  withBody,
} from "@nanoshade/ir";

function computed(constant: Expression, b: Builder): Expression {
  if (constant.kind !== "constant" || !hasNonFiniteConstant(constant)) return constant;
  const { type, op } = constant;
  if (type.kind !== "scalar") {
    // `b.part` does not fold to a constant that WGSL cannot spell.
    const parts = (op.value as readonly (typeof op.value)[]).map((part, i) =>
      make.constant(make.accessType(type, i), part),
    );
    return b.construct(
      type,
      parts.map((part) => computed(part, b)),
    );
  }
  const value = op.value as number;
  const bits = b.let(
    b.u32(Number.isNaN(value) ? 0x7fc00000 : f32ToBits(value)),
    Number.isNaN(value) ? "nan_bits" : "infinity_bits",
  );
  return b.convert(node("bitcast", f32, undefined, [bits], b.span), scalarOf(type));
}

function startsNonFinite({ initializer }: Global): boolean {
  let found = false;
  if (initializer) {
    walk(initializer, (each) => {
      found ||= hasNonFiniteConstant(each);
    });
  }
  return found;
}

const computeInBodies = rewrite({ constant: computed });

/**
 * WGSL rejects an infinity or a NaN wherever it can tell before the shader runs. It cannot tell through a `let`.
 * A variable that starts with such a value is given it on entry.
 *
 * Before: `nearest = Infinity;`
 * After:  `let infinity_bits = 2139095040u; nearest = bitcast<f32>(infinity_bits);`
 */
export const computeNonFiniteConstants = definePass({
  name: "compute-non-finite-constants",
  summary: "Makes infinities and NaNs from their bits at run time",
  requires: ["io-variable"],
  removes: ["non-finite-constant"],
  introduces: ["local-declaration"],
  run(tree) {
    const late = new Set(tree.globals.filter(startsNonFinite));
    if (late.size === 0) return FACTS["non-finite-constant"].holds(tree) ? computeInBodies(tree) : tree;
    const stores = [...late].map(({ symbol, initializer }) => make.store(make.use(symbol), initializer as Expression));
    const globals = tree.globals.map((global) => (late.has(global) ? { ...global, initializer: undefined } : global));
    return computeInBodies(
      mapFunctions({ ...tree, globals }, (fn) =>
        fn.entryPoint ? withBody(fn, make.block([...stores, ...fn.body.args], fn.body.op)) : fn,
      ),
    );
  },
});
