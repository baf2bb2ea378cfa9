/** The flags that several commands share, and the options of the library that they stand for. */
import { SPIRV_VERSIONS, type Specialization, type SpirvOptions } from "@nanoshade/compiler";
import { oneOf, UsageError } from "./command.ts";

export const INPUT_FLAGS = {
  from: { type: "string" },
  "entry-point": { type: "string", short: "e" },
  constant: { type: "string", short: "c", multiple: true },
} as const;

export const INPUT_USAGE = `\
      --from FORMAT         wgsl, spirv or spvasm (default: from the extension, or else wgsl)
  -e, --entry-point NAME    keep only this entry point
  -c, --constant KEY=VALUE  give an override a value, by @id or name; the others take their defaults`;

export const OUTPUT_FLAGS = {
  output: { type: "string", short: "o" },
  "spirv-version": { type: "string" },
  debug: { type: "boolean", short: "g" },
} as const;

export const OUTPUT_USAGE = `\
  -o, --output FILE         write here; the extension (.wgsl, .spv, .spvasm) gives the format
      --spirv-version V     ${SPIRV_VERSIONS.join(", ")} (default: 1.3)
  -g, --debug               keep names and line numbers in SPIR-V`;

function parseConstant(text: string): [string, number] {
  const [, key, value = ""] = /^([^=]+)=\s*(\S+)\s*$/.exec(text) ?? [];
  const number = value === "true" ? 1 : value === "false" ? 0 : Number(value);
  if (!key || !Number.isFinite(number))
    throw new UsageError(`--constant needs KEY=NUMBER, KEY=true or KEY=false, not '${text}'`);
  return [key.trim(), number];
}

export function specializationFrom(flags: { "entry-point"?: string; constant?: string[] }): Specialization {
  return {
    entryPoint: flags["entry-point"],
    constants: flags.constant && Object.fromEntries(flags.constant.map(parseConstant)),
  };
}

export function spirvOptionsFrom(flags: { "spirv-version"?: string; debug?: boolean }): SpirvOptions {
  return { spirvVersion: oneOf("spirv-version", flags["spirv-version"], SPIRV_VERSIONS), debug: flags.debug };
}
