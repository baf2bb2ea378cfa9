/** What a host finds in a shader: through the plugin's writers, and through another library's reflection. */
import assert from "node:assert";
// @ts-expect-error: only this build loads as a module, and it has no types of its own.
import { WgslReflect } from "wgsl_reflect/wgsl_reflect.module.js";
import type { Program } from "../../support/corpus.ts";
import { roundTripStructs } from "../../support/round-trip-structs.ts";
import { inconclusive } from "../inconclusive.ts";
import type { Route } from "../suite.ts";

export const structsRoundTrip: Route<Program<string>> = async ({ source }) => {
  await roundTripStructs(source);
};

type Listed<Fields> = readonly (Fields & { readonly name: string })[];

interface Reflected
  extends Record<"uniforms" | "storage" | "textures" | "samplers", Listed<{ group: number; binding: number }>> {
  readonly structs: Listed<{ members: Listed<{ offset: number }> }>;
  readonly entry: { readonly vertex: Listed<{ inputs: Listed<{ location: number }> }> };
}

/** The places that webgpu-utils looks up by name, which it has from wgsl_reflect. */
function namedPlaces(text: string): string[] {
  const { structs, uniforms, storage, textures, samplers, entry }: Reflected = new WgslReflect(text);
  return [
    ...structs.flatMap(({ name, members }) => members.map((member) => `${name}.${member.name} ${member.offset}`)),
    ...[...uniforms, ...storage, ...textures, ...samplers].map(
      ({ name, group, binding }) => `${name} ${group} ${binding}`,
    ),
    ...entry.vertex.flatMap(({ name, inputs }) => inputs.map((input) => `${name}(${input.name}) ${input.location}`)),
  ].sort();
}

/** With `keepNames`, minified text reflects as its source does, in this compiler and in wgsl_reflect. */
export const minifiedKeepsNames: Route<Program<string>> = async ({ source }, tools) => {
  const { compile, reflect } = await tools.library();
  const { output } = compile(source, { to: "wgsl", optimize: false, minify: true, keepNames: true });
  assert.deepStrictEqual(reflect(output), reflect(source), "the reflection changed");
  let places: string[];
  try {
    places = namedPlaces(source);
  } catch {
    throw inconclusive("wgsl_reflect cannot parse the source");
  }
  assert.deepStrictEqual(namedPlaces(output), places, "wgsl_reflect finds other names");
};
