import type { ImportedShader } from "../import-shader.ts";
import { BYTES_RUNTIME, structDefinitions, structsWithBytes } from "./bytes.ts";
import { exportNameOf, interfaceOf, literalOf, quoted } from "./exports.ts";

/** By this the plugin knows its own work, when a configuration lists it twice. */
export const FIRST_LINE = "// A shader, compiled by nanoshade.";

/** The module that stands for a shader. It imports nothing, and each export can be dropped by itself. */
export function javaScriptOf(shader: ImportedShader): string {
  const { code, reflection, bindings, program, constants } = shader;
  const structs = structsWithBytes(reflection.structs);
  const data = Object.entries({ ...interfaceOf(shader), reflection, bindings, program });
  return [
    FIRST_LINE,
    `export default ${quoted(code)};`,
    ...data.flatMap(([name, value]) => (value ? `export const ${name} = ${literalOf(value)};` : [])),
    ...constants.map(
      ({ name, value }, i) =>
        `const constant${i} = ${literalOf(value)};\nexport { constant${i} as ${exportNameOf(name)} };`,
    ),
    ...(structs.length > 0 ? [BYTES_RUNTIME, ...structDefinitions(structs)] : []),
    ...structs.map(({ name }, i) => `export { struct${i} as ${exportNameOf(name)} };`),
    "",
  ].join("\n");
}
