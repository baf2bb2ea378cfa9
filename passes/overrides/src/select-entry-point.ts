import { changingInterface, type Declaration, definePass, make, type Tree, Uses } from "@nanoshade/ir";
import { type Context, SourceError } from "@nanoshade/pipeline";
import { requireRoomForEntryPoints } from "./entry-point-limit.ts";
import { keyOf, type Specialization } from "./options.ts";

function keepingOnly(tree: Tree, entryPoint: string, constants: Specialization["constants"]): Tree {
  const entryPoints = tree.functions.filter((fn) => fn.entryPoint);
  const chosen = entryPoints.find(({ name }) => name === entryPoint);
  if (!chosen) {
    const names = entryPoints.map(({ name }) => `'${name}'`).join(", ");
    throw new SourceError("entry-point", `there is no entry point '${entryPoint}': the module has ${names || "none"}`);
  }
  const used = new Uses(tree).reachableFrom(chosen.symbol);
  const isUsed = ({ symbol }: Declaration): boolean => used.has(symbol);
  // A host may give a value for an override that the entry point does not use. What its default needs may be gone.
  const overrides = tree.overrides.flatMap((override) => {
    if (isUsed(override)) return override;
    if (!Object.hasOwn(constants ?? {}, keyOf(override))) return [];
    const isDependent = override.initializer && override.initializer.kind !== "constant";
    return isDependent ? { ...override, initializer: make.zero(override.symbol.type) } : override;
  });
  const kept = { functions: tree.functions.filter(isUsed), globals: tree.globals.filter(isUsed), overrides };
  const lists = ["functions", "globals", "overrides"] as const;
  return lists.every((list) => kept[list].length === tree[list].length) ? tree : { ...tree, ...kept };
}

/**
 * A pipeline has one entry point, and what that does not use cannot make it fail. Given `entryPoint`, this drops the
 * rest. It also checks that there is room for the entry points that stay.
 *
 * Before: `var<private> a: u32; @fragment fn f() { a = 1; } @compute @workgroup_size(1) fn main() {}`
 * After:  `@compute @workgroup_size(1) fn main() {}`
 */
export const selectEntryPoint = changingInterface(
  ["entry-points", "bindings", "overrides"],
  definePass({
    name: "select-entry-point",
    summary: "Keeps only the chosen entry point, and what it uses",
    run(tree: Tree, { options: { entryPoint, constants } }: Context<Specialization>) {
      const selected = entryPoint === undefined ? tree : keepingOnly(tree, entryPoint, constants);
      requireRoomForEntryPoints(selected);
      return selected;
    },
  }),
);
