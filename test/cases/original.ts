/** Makes a case's SPIR-V from its template. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compileGlsl, compileHlsl } from "../support/glslang.ts";
import type { SpirvTools } from "../support/spirv-tools.ts";
import type { Case } from "./case.ts";

const HOLE = /@([\w-]+)(?:\{([^}]*)\})?/g;
const VERTEX_TEMPLATE = "vertex.glsl";
const GLSLANG_STAGES = { compute: "comp", vertex: "vert", fragment: "frag" } as const;

const readTemplate = (name: string): string =>
  readFileSync(join(import.meta.dirname, "templates", name), "utf8").replace(/^@include (\S+)$/gm, (_, included) =>
    readTemplate(included),
  );

/** In assembly, the line `putf %a %b` stands for a call of `%putf` with each. */
function withPutsExpanded(assembly: string): string {
  let count = 0;
  return assembly.replace(/\b(?<!%)(put\w)((?: %\w+)+)$/gm, (_, name: string, values: string) =>
    values.replace(/ (%\w+)/g, (_, value) => `%put_${count++} = OpFunctionCall %void %${name} ${value}\n`),
  );
}

/** The source under the name of each template: one for a dispatch, and the vertex then the fragment for a draw. */
export function sourcesOf({ template, holes }: Case): [template: string, source: string][] {
  const unfilled = new Set(Object.keys(holes));
  const names = template.startsWith("compute") ? [template] : [VERTEX_TEMPLATE, template];
  const sources = names.map((name): [string, string] => [
    name,
    readTemplate(name).replace(HOLE, (_, hole: string, fallback = "") => {
      unfilled.delete(hole);
      return holes[hole] ?? fallback;
    }),
  ]);
  if (unfilled.size > 0) throw new Error(`${template} has no hole named ${[...unfilled]}`);
  return sources;
}

export function modulesOf(testCase: Case, tools: SpirvTools): Uint32Array[] {
  return sourcesOf(testCase).map(([template, source]) => {
    const [stage, language] = template.split(".") as [keyof typeof GLSLANG_STAGES, string];
    if (language === "spvasm") return tools.assemble(withPutsExpanded(source));
    const flags = ["--target-env", `vulkan${testCase.vulkan}`];
    if (language === "glsl") return compileGlsl(source, GLSLANG_STAGES[stage], flags);
    // Nothing else can bind the counter of an append buffer.
    return compileHlsl(source, GLSLANG_STAGES[stage], [...flags, "--auto-map-bindings"]);
  });
}
