/** What the module of a shader exports beside its structures, for both its JavaScript and its declarations. */
import type { EntryPoint, EntryPointInfo } from "@nanoshade/wgsl";
import type { ImportedShader } from "../import-shader.ts";

const OWN_EXPORTS = ["default", "reflection", "entryPoints", "resources", "overrides", "bindings", "program"];

/** The name under which a structure or a constant is exported. No name in a shader has a `$`. */
export function exportNameOf(name: string): string {
  if (OWN_EXPORTS.includes(name)) return `${name}$`;
  return /^[A-Za-z_]\w*$/.test(name) ? name : quoted(name);
}

/** A string that stays text wherever the bundle ends up, even inline in a page. */
export const quoted = (text: string): string => JSON.stringify(text).replaceAll("<", "\\x3c");

const byName = <Item extends { readonly name: string }, Part>(items: readonly Item[], part: (item: Item) => Part) =>
  Object.fromEntries(items.map((item) => [item.name, part(item)]));

type ExportedEntryPoint = EntryPoint & Pick<EntryPointInfo, "workgroupSize">;

function entryPointOf({
  name,
  stage,
  workgroupSize,
  bindGroups,
  immediateSize,
  inputs,
}: EntryPointInfo): ExportedEntryPoint {
  const fed = inputs.filter(({ location }) => stage === "vertex" && location !== undefined);
  return {
    name,
    stage,
    workgroupSize,
    bindGroups,
    immediateSize,
    inputs: fed.map(({ name, location, type }) => ({ name, location, type: { name: type.name } })),
  };
}

export interface Interface {
  readonly entryPoints: Record<string, ExportedEntryPoint>;
  readonly resources: object;
  readonly overrides: object;
}

/** The parts of the reflection that creating a pipeline takes, by name. */
export function interfaceOf({ reflection }: ImportedShader): Interface {
  return {
    entryPoints: byName(reflection.entryPoints, entryPointOf),
    resources: byName(reflection.resources, ({ group, binding }) => ({ group, binding })),
    overrides: byName(reflection.overrides, ({ key, required, value }) => ({ key, required, value })),
  };
}

/** Spells plain data, as a JavaScript expression and equally as the TypeScript type that has only that value. */
export function literalOf(data: unknown): string {
  if (typeof data === "string") return quoted(data);
  if (typeof data === "bigint") return `${data}n`;
  if (typeof data !== "object" || data === null) return Object.is(data, -0) ? "-0" : String(data);
  if (Array.isArray(data)) return `[${data.map(literalOf).join(", ")}]`;
  const fields = Object.entries(data).filter(([, value]) => value !== undefined);
  // Unless it is computed, a key named `__proto__` would not be a key.
  const keyOf = (key: string): string => (key === "__proto__" ? `[${quoted(key)}]` : quoted(key));
  return `{ ${fields.map(([key, value]) => `${keyOf(key)}: ${literalOf(value)}`).join(", ")} }`;
}
