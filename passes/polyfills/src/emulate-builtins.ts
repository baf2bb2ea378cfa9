import {
  Builder,
  type BuiltinCall,
  definePass,
  FACTS,
  type ForeignName,
  floatControlsOf,
  functionOf,
  Has,
  mapShared,
  moduleWith,
  type Override,
  Rewriter,
  rewrite,
  Sym,
  type Tree,
  type TreeFunction,
} from "@nanoshade/ir";
import { EMULATIONS } from "./emulations.ts";
import { roundedToHalf } from "./rounding.ts";

const isForeign = ({ initializer }: Override): boolean => ((initializer?.has ?? 0) & Has.ForeignBuiltin) !== 0;

function helperFor(call: BuiltinCall, name: string): TreeFunction {
  const { op, type, args, span } = call;
  const b = new Builder();
  b.span = span;
  const parameters = args.map((arg, i) => ({ symbol: new Sym("parameter", "xyz"[i], arg.type) }));
  const operands = parameters.map(({ symbol }) => b.use(symbol));
  const rounding = floatControlsOf(call)?.rounding;
  const body = b.block(() =>
    b.return(rounding ? roundedToHalf(b, operands[0], rounding) : EMULATIONS[op.name as ForeignName](b, ...operands)),
  );
  return functionOf({ symbol: new Sym("function", name, type, span), name, parameters, locals: [] }, body);
}

/** Turns the chosen calls of foreign builtins into calls of functions, one for each type that a builtin is used with. */
export function withHelpers(tree: Tree, isChosen: (call: BuiltinCall) => boolean): Tree {
  const helpers = new Map<string, TreeFunction>();
  const emulated = rewrite({
    only: Has.ForeignBuiltin,
    builtin(call, b) {
      if (!isChosen(call)) return undefined;
      const operation = `${call.op.name} ${floatControlsOf(call)?.rounding ?? ""} ${call.args[0].type.name}`;
      const name = operation.replace(">", "").replace(/\W+/g, "_");
      const helper = helpers.get(name) ?? helperFor(call, name);
      helpers.set(name, helper);
      return b.call(helper.symbol, call.args);
    },
  })(tree);
  return helpers.size === 0 ? tree : moduleWith(emulated, { functions: [...helpers.values(), ...emulated.functions] });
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
  requires: ["float-controls", "memory-ordering"],
  removes: ["foreign-builtin", "stray-rounding"],
  introduces: ["division-needs-guard", "emulated-builtin", "early-failure"],
  run(tree) {
    if (!tree.overrides.some(isForeign) && !FACTS["foreign-builtin"].holds(tree)) return tree;
    const overrides = mapShared(tree.overrides, (override) => {
      if (!override.initializer || !isForeign(override)) return override;
      const inliner = new Rewriter({
        only: Has.ForeignBuiltin,
        builtin: ({ op, args }, b) => EMULATIONS[op.name as ForeignName](b, ...args),
      });
      return { ...override, initializer: inliner.visit(override.initializer) };
    });
    return moduleWith(
      withHelpers(tree, () => true),
      { overrides },
    );
  },
});
