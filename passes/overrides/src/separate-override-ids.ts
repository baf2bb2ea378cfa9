import {
  changingInterface,
  definePass,
  Has,
  Inexpressible,
  MAX_OVERRIDE_ID,
  mapShared,
  offeredOverrides,
  startsNonFinite,
} from "@nanoshade/ir";

/**
 * An override can have an id that is too large, or one that `merge-override-ids` could not let it share. It gets
 * the lowest that is free, or none if none is. Every override is recorded, with its old id and its new one.
 *
 * Before: `@id(0) override x = 1u; @id(0) override y = 2u;`
 * After:  `@id(0) override x = 1u; @id(1) override y = 2u;`
 */
export const separateOverrideIds = changingInterface(
  ["overrides"],
  definePass({
    name: "separate-override-ids",
    summary: "Gives each override an id of its own, within the limit",
    removes: ["shared-override-id"],
    run(tree, context) {
      if (tree.overrides.length === 0) return tree;
      const wanted = new Set(tree.overrides.map(({ id }) => id));
      const given = new Set<number>();
      let lowestFree = 0;
      const overrides = mapShared(tree.overrides, (override) => {
        const { id: specId, name, symbol } = override;
        if (specId === undefined) return override;
        if (override.initializer && !(override.initializer.has & Has.Override) && startsNonFinite(override)) {
          throw new Inexpressible(tree, `the default of '${name}', an Infinity or a NaN: give it a value`, symbol.span);
        }
        while (wanted.has(lowestFree)) lowestFree++;
        const chosen = specId > MAX_OVERRIDE_ID || given.has(specId) ? lowestFree++ : specId;
        const id = chosen > MAX_OVERRIDE_ID ? undefined : chosen;
        given.add(chosen);
        context.record(offeredOverrides, { name, specId, id, type: symbol.type.name });
        return id === specId ? override : { ...override, id };
      });
      return overrides === tree.overrides ? tree : { ...tree, overrides };
    },
  }),
);
