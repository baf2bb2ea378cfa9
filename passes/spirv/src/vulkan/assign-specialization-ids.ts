import { Builder, changingInterface, definePass, moduleWith, type Override, type ScalarType, Sym } from "@nanoshade/ir";
import type { Ledger } from "@nanoshade/pipeline";
import { computedInitializer, unnumberedOverride } from "../facts/facts.ts";

/** How the host sets an override in SPIR-V. */
export interface SpecializationConstant {
  readonly name: string;
  /** Its `SpecId`: the `@id` if it has one, and otherwise the lowest number that is free. */
  readonly id: number;
  readonly type: string;
  /** It has no default, so the value in the module is only a placeholder. */
  readonly required: boolean;
}

/** Records the overrides that are left open in SPIR-V. */
export const specializationConstants: Ledger<SpecializationConstant> = { name: "specialization constants" };

/**
 * A default that depends on other overrides cannot be that of a specialization constant. Two constants with one id
 * and different defaults tell whether the host set it: they are equal only if it did.
 */
function withComputedDefault({ symbol, name, initializer }: Override, id: number, b: Builder): Override[] {
  const [value, witness] = [name, `${name}_witness`].map(
    (twin, i): Override => ({
      symbol: new Sym("override", twin, symbol.type),
      name: twin,
      id,
      initializer: b.constant(symbol.type, i),
    }),
  );
  const isSet = b.op("==", b.use(value.symbol), b.use(witness.symbol));
  const chosen = b.op("select", initializer ?? 0, b.use(value.symbol), isSet);
  return [value, witness, { symbol, name: `${name}_or_default`, initializer: chosen, derived: true }];
}

/**
 * A specialization constant needs a number, and a default that is a literal. The numbers are recorded for the caller.
 *
 * Before: `override gain: f32; @id(0) override taps = 4;`
 * After:  `@id(1) override gain: f32 = 1.0; @id(0) override taps: i32 = 4;`
 */
export const assignSpecializationIds = changingInterface(
  ["overrides"],
  definePass({
    name: "assign-specialization-ids",
    summary: "Gives each override the id and the literal default of a specialization constant",
    removes: [unnumberedOverride],
    introduces: ["shared-override-id", computedInitializer],
    run(tree, context) {
      if (tree.overrides.length === 0) return tree;
      const b = new Builder();
      const taken = new Set(tree.overrides.map(({ id }) => id));
      let lowestFree = 0;
      const overrides = tree.overrides.flatMap((override) => {
        const { symbol, name, initializer, derived } = override;
        if (derived) return [override];
        while (taken.has(lowestFree)) lowestFree++;
        const id = override.id ?? lowestFree++;
        context.record(specializationConstants, { name, id, type: symbol.type.name, required: !initializer });
        if (initializer && initializer.kind !== "constant") return withComputedDefault(override, id, b);
        // 1 is valid as a length, a workgroup size and a divisor.
        const placeholder = (symbol.type as ScalarType).family === "bool" ? 0 : 1;
        return [{ ...override, id, initializer: initializer ?? b.constant(symbol.type, placeholder) }];
      });
      return unnumberedOverride.holds(tree) ? moduleWith(tree, { overrides }) : tree;
    },
  }),
);
