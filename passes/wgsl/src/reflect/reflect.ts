import { definePass, type Tree } from "@nanoshade/ir";
import { type Specialization, selectEntryPoint } from "@nanoshade/overrides";
import { type Context, type Language, pipeline, type Source } from "@nanoshade/pipeline";
import { requireWgslCall } from "../front-end.ts";
import { parse } from "../parse/parse.ts";
import { typecheck } from "../typecheck/typecheck.ts";
import { Describer } from "./describe.ts";
import type { Reflection } from "./reflection.ts";

const reflectionLanguage: Language<Reflection> = {
  name: "Reflection",
  facts: {},
  print: (reflection) => JSON.stringify(reflection, null, 2),
};

export const describeTree = definePass({
  name: "reflect",
  to: reflectionLanguage,
  run: (tree: Tree, { options }: Context<Specialization>) => new Describer(tree, options.constants ?? {}).reflection(),
});

export const wgslToReflection = pipeline(parse, typecheck, selectEntryPoint, describeTree);

/**
 * Describes what a host needs to know to use WGSL: its entry points, resources, structures and overrides.
 * Throws `CompileError` if the shader is not well typed. `constants` need not give every override a value.
 */
export function reflectWgsl(source: Source, options: Specialization = {}): Reflection {
  requireWgslCall(source, options, "reflect");
  return wgslToReflection.run(source, options).output;
}
