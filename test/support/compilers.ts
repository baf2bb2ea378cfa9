/** The compilers that can be measured, behind the public API's two main functions. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Constants } from "./corpus.ts";
import { REPOSITORY_ROOT, SetupError } from "./oracles.ts";

export type Shader = string | Uint32Array | Uint8Array;

export const SPIRV_VERSIONS = ["1.3", "1.4", "1.5", "1.6"] as const;

export interface Specialization {
  readonly entryPoint?: string;
  readonly constants?: Constants;
}

export interface SpirvOptions {
  readonly spirvVersion?: (typeof SPIRV_VERSIONS)[number];
  readonly debug?: boolean;
}

export interface Message {
  readonly severity: "error" | "warning" | "info";
  readonly message: string;
}

export interface Compiler {
  compile(shader: Shader, options: { to: "spirv" } & SpirvOptions & Specialization): { output: Uint32Array };
  compile(shader: Shader, options: { to: "wgsl" } & Specialization): { output: string };
  check(shader: Shader, options?: Specialization): readonly Message[];
}

export const COMPILER_NAMES = ["nanoshade", "naga"] as const;
export type CompilerName = (typeof COMPILER_NAMES)[number];

/** Whether to measure what users get, or the TypeScript that it is built from. */
export type Edition = "built" | "source";

/** Brings `dist/` up to date. Turbo does nothing when it already is. */
export function buildPackage(): void {
  const turbo = join(REPOSITORY_ROOT, "node_modules/turbo/bin/turbo");
  const build = spawnSync(process.execPath, [turbo, "run", "bundle"], { cwd: REPOSITORY_ROOT, encoding: "utf8" });
  if (build.status !== 0) throw new SetupError(`The build failed.\n${build.error ?? build.stdout + build.stderr}`);
}

/** Imports one of the package's entry points: "index", or a subpath such as "spirv". */
export async function importEntry<Module>(entry: string, edition: Edition): Promise<Module> {
  const file = edition === "built" ? `dist/${entry}.js` : `packages/api/src/${entry}.ts`;
  try {
    return await import(pathToFileURL(join(REPOSITORY_ROOT, file)).href);
  } catch (error) {
    throw new SetupError(`Could not import ${file}.\n${error instanceof Error ? error.stack : error}`);
  }
}

export async function loadCompiler(name: CompilerName, edition: Edition): Promise<Compiler> {
  return name === "naga" ? (await import("./naga.ts")).naga : importEntry("index", edition);
}
