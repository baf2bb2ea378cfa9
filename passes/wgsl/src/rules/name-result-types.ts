import { definePass, structOf } from "@nanoshade/ir";
import { retype } from "@nanoshade/transform";
import { typesToName, unnamedResultType } from "../result-types.ts";

const NAMES = { modf: "ModfResult", frexp: "FrexpResult", atomicCompareExchangeWeak: "ExchangeResult" };

/**
 * WGSL has no name for what `atomicCompareExchangeWeak`, `modf` and `frexp` give, so it cannot declare a variable of
 * such a type ahead of its value, as a phi needs. A structure with the same members takes its place.
 *
 * Before: `var r: __atomicCompareExchangeWeak_result_u32; r = atomicCompareExchangeWeak(&a, 0u, 1u);`
 * After:  `var r: ExchangeResult; let t = atomicCompareExchangeWeak(&a, 0u, 1u); r = ExchangeResult(t.old_value, t.exchanged);`
 */
export const nameResultTypes = definePass({
  name: "name-result-types",
  summary: "Declares a structure for a builtin's result, where WGSL needs its name",
  removes: [unnamedResultType],
  introduces: ["local-declaration"],
  run(tree) {
    const types = typesToName(tree);
    if (types.size === 0) return tree;
    return retype(tree, (type) =>
      type.kind === "struct" && type.resultOf && types.has(type)
        ? structOf(NAMES[type.resultOf], type.members)
        : undefined,
    );
  },
});
