import type { StructInfo, TypeInfo } from "@nanoshade/wgsl";
import type { ImportedShader } from "../import-shader.ts";
import { structsWithBytes } from "./bytes.ts";
import { exportNameOf, type Interface, interfaceOf, literalOf, quoted } from "./exports.ts";

/** Only a file that starts so is ever replaced or removed. */
export const HEADER = "// Written by nanoshade, which will replace this file. Edit the shader instead.";

function entryPointsType({ entryPoints }: Interface): string {
  const fields = Object.values(entryPoints).map(({ name, stage, inputs, workgroupSize }) => {
    const inputNames = inputs.map((input) => quoted(input.name)).join(" | ") || "never";
    const size = workgroupSize ? ` & { readonly workgroupSize: readonly ${literalOf(workgroupSize)} }` : "";
    return `  readonly ${quoted(name)}: host.EntryPoint<${quoted(name)}, ${quoted(stage)}, ${inputNames}>${size};\n`;
  });
  return `{\n${fields.join("")}}`;
}

function structDeclarations(structs: readonly StructInfo[]): string[] {
  const byName = new Map(structs.map((struct, position) => [struct.name, { struct, position }]));
  const withBytes = new Set(structsWithBytes(structs));
  // TypeScript's messages show the local name. A capital keeps it apart from the words of the language and of this file.
  const localName = (name: string): string => (/^[A-Z]\w*$/.test(name) ? name : `struct${byName.get(name)?.position}`);
  const typeOf = ({ name, kind, element, count }: TypeInfo): string => {
    if (kind === "struct") return localName(name);
    if (!element) return name === "bool" ? "boolean" : "number";
    return kind === "array" ? `${typeOf(element)}[]` : `[${new Array(count).fill(typeOf(element)).join(", ")}]`;
  };
  const isSized = ({ members }: StructInfo): boolean => {
    const { kind, count, name } = members[members.length - 1].type;
    const inner = kind === "struct" ? byName.get(name) : undefined;
    return inner ? isSized(inner.struct) : kind !== "array" || count !== undefined;
  };
  return structs.flatMap((struct) => {
    const [local, exported] = [localName(struct.name), exportNameOf(struct.name)];
    const members = struct.members.map(({ name, type }) => `  ${quoted(name)}: ${typeOf(type)};`);
    const writer = `declare const ${local}: host.${isSized(struct) ? "SizedStruct" : "Struct"}<${local}>;`;
    return [
      "",
      `interface ${local} {`,
      ...members,
      "}",
      ...(withBytes.has(struct) ? [writer] : []),
      `export { ${local === exported ? local : `${local} as ${exported}`} };`,
    ];
  });
}

/** The TypeScript declarations of what `javaScriptOf` gives. */
export function declarationsOf(shader: ImportedShader): string {
  const { reflection, bindings, program, constants } = shader;
  const parts = interfaceOf(shader);
  return [
    HEADER,
    'import type * as library from "nanoshade";',
    ...(program ? ['import type * as glsl from "nanoshade/glsl";'] : []),
    'import type * as host from "nanoshade/host";',
    "",
    "declare const code: string;",
    "export default code;",
    "export const reflection: library.Reflection;",
    ...(bindings ? ["export const bindings: library.MovedBinding[];"] : []),
    ...(program ? ["export const program: glsl.GlslProgram;"] : []),
    `export const entryPoints: ${entryPointsType(parts)};`,
    `export const resources: ${literalOf(parts.resources)};`,
    `export const overrides: ${literalOf(parts.overrides)};`,
    ...constants.flatMap(({ name, type }, i) => [
      `declare const constant${i}: ${type};`,
      `export { constant${i} as ${exportNameOf(name)} };`,
    ]),
    ...structDeclarations(reflection.structs),
    "",
  ].join("\n");
}
