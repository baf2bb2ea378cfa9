import {
  definePass,
  Has,
  Inexpressible,
  MAX_OVERRIDE_ID,
  mapShared,
  offeredOverrides,
  startsNonFinite,
} from "@nanoshade/ir";

/**
 * A specialization constant can have an id that WGSL finds too large. Such an override gets the lowest
 * that is free, or none if none is. Every override is recorded, with the id that it had and the one that it has.
 *
 * Before: `@id(0) override x = 1u; @id(70000) override y = 2u;`
 * After:  `@id(0) override x = 1u; @id(1) override y = 2u;`
 */
export const separateOverrideIds = definePass({
  name: "separate-override-ids",
  summary: "Gives each override an id that WGSL allows",
  requires: ["shared-override-id"],
  removes: ["large-override-id"],
  run(tree, context) {
    if (tree.overrides.length === 0) return tree;
    const wanted = new Set(tree.overrides.map(({ id }) => id));
    let lowestFree = 0;
    const overrides = mapShared(tree.overrides, (override) => {
      const { id: specId, name, symbol } = override;
      if (specId === undefined) return override;
      if (override.initializer && !(override.initializer.has & Has.Override) && startsNonFinite(override)) {
        throw new Inexpressible(tree, `the default of '${name}', which is not finite: give it a value`, symbol.span);
      }
      while (wanted.has(lowestFree)) lowestFree++;
      const chosen = specId > MAX_OVERRIDE_ID ? lowestFree++ : specId;
      const id = chosen > MAX_OVERRIDE_ID ? undefined : chosen;
      context.record(offeredOverrides, { name, specId, id, type: symbol.type.name });
      return id === specId ? override : { ...override, id };
    });
    return overrides === tree.overrides ? tree : { ...tree, overrides };
  },
});
