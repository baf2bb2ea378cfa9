import { definePass, lose, type Override, type RelaxOption, type Tree } from "@nanoshade/ir";
import type { Context } from "@nanoshade/pipeline";

function describe({ name, symbol, initializer }: Override): string {
  return `'${name}' (${symbol.type.name}${initializer?.kind === "constant" ? `, by default ${initializer.op.value}` : ""})`;
}

/**
 * Each stage can give a specialization constant its own type and default. An override has one of each, and two cannot
 * have one id, so a host that set the id would reach only one stage. This changes nothing.
 *
 * Accepts: `@id(0) override a = 1u; @id(1) override b = 2u;`
 * Rejects: `@id(0) override a = 1u; @id(0) override b = 2u;`
 */
export const checkSharedOverrides = definePass({
  name: "check-shared-overrides",
  summary: "Refuses a specialization constant that the stages declare differently",
  run(tree: Tree, context: Context<RelaxOption>) {
    const byId = new Map<number, Override>();
    for (const override of tree.overrides) {
      if (override.id === undefined) continue;
      const first = byId.get(override.id);
      if (first) {
        const message = `WGSL cannot set both ${describe(first)} and ${describe(override)} by the id ${override.id}`;
        lose(tree, { guarantee: "specialization", message, span: override.symbol.span }, context);
      } else byId.set(override.id, override);
    }
    return tree;
  },
});
