import { definePass, type Tree } from "@nanoshade/ir";
import type { Specialization } from "@nanoshade/overrides";
import { selectEntryPoint } from "@nanoshade/overrides";
import { type Context, type Language, pipeline } from "@nanoshade/pipeline";
import type { Reflection } from "@nanoshade/wgsl";
import { Describer, parse, typecheck } from "@nanoshade/wgsl";
import { compile } from "../compile.ts";
import type { PortingOptions, Shader, Stages } from "../compile-options.ts";
import { requireOptions } from "../compile-options.ts";
import type { LinkOptions } from "../linked-pipelines.ts";

const reflectionLanguage: Language<Reflection> = {
  name: "Reflection",
  facts: {},
  print: (reflection) => JSON.stringify(reflection, null, 2),
};

const describe = definePass({
  name: "reflect",
  to: reflectionLanguage,
  run: (tree: Tree, { options }: Context<Specialization>) => new Describer(tree, options.constants ?? {}).reflection(),
});

const wgslToReflection = pipeline(parse, typecheck, selectEntryPoint, describe);

/**
 * Describes what a host needs to know to use a shader: its entry points, resources, structures and overrides.
 * Throws `CompileError` if the shader is not well typed. `constants` need not give every override a value.
 * For SPIR-V, it describes the WGSL that `compile` gives with the same options, since that is what WebGPU will see.
 */
export function reflect(
  shader: Shader | Stages,
  options: Specialization & PortingOptions & LinkOptions = {},
): Reflection {
  requireOptions(options, "reflect");
  if (typeof shader === "string") return wgslToReflection.run(shader, options).output;
  return wgslToReflection.run(compile(shader, { ...options, to: "wgsl" }).output).output;
}
