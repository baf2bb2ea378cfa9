import {
  Builder,
  type BuiltinCall,
  definePass,
  FACTS,
  type ForeignName,
  functionOf,
  Has,
  mapShared,
  moduleWith,
  type Override,
  Rewriter,
  rewrite,
  Sym,
  type TreeFunction,
} from "@nanoshade/ir";
import { EMULATIONS } from "./emulations.ts";

const isForeign = ({ initializer }: Override): boolean => ((initializer?.has ?? 0) & Has.ForeignBuiltin) !== 0;

function helperFor({ op, type, args, span }: BuiltinCall, name: string): TreeFunction {
  const b = new Builder();
  b.span = span;
  const parameters = args.map((arg, i) => ({ symbol: new Sym("parameter", "xy"[i], arg.type) }));
  const body = b.block(() =>
    b.return(EMULATIONS[op.name as ForeignName](b, ...parameters.map(({ symbol }) => b.use(symbol)))),
  );
  return functionOf({ symbol: new Sym("function", name, type, span), name, parameters, locals: [] }, body);
}

/**
 * SPIR-V has instructions that WGSL has no name for. Each becomes a function, one for each type that it is used with.
 *
 * Before: `y = modulo(x, 2.0);`
 * After:  `fn modulo_f32(x: f32, y: f32) -> f32 { return x - y * floor(x / y); } … y = modulo_f32(x, 2.0);`
 */
export const emulateBuiltins = definePass({
  name: "emulate-builtins",
  summary: "Writes functions for the builtins that SPIR-V has and WGSL lacks",
  removes: ["foreign-builtin"],
  introduces: ["division-needs-guard", "emulated-builtin", "early-failure"],
  run(tree) {
    if (!tree.overrides.some(isForeign) && !FACTS["foreign-builtin"].holds(tree)) return tree;
    const helpers = new Map<string, TreeFunction>();
    const emulated = rewrite({
      only: Has.ForeignBuiltin,
      builtin(call, b) {
        const name = `${call.op.name}_${call.args[0].type.name.replace(/<(.*)>/, "_$1")}`;
        const helper = helpers.get(name) ?? helperFor(call, name);
        helpers.set(name, helper);
        return b.call(helper.symbol, call.args);
      },
    })(tree);
    const overrides = mapShared(tree.overrides, (override) => {
      if (!override.initializer || !isForeign(override)) return override;
      const inliner = new Rewriter({
        only: Has.ForeignBuiltin,
        builtin: ({ op, args }, b) => EMULATIONS[op.name as ForeignName](b, ...args),
      });
      return { ...override, initializer: inliner.visit(override.initializer) };
    });
    return moduleWith(emulated, { overrides, functions: [...helpers.values(), ...emulated.functions] });
  },
});
