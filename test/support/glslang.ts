/** GLSL and HLSL to SPIR-V, by Khronos's reference compiler. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { oraclePath } from "./oracles.ts";

export type GlslangStage = "vert" | "frag" | "comp";

/** As `glslang -V` with these further flags, such as `--target-env vulkan1.3`. */
export function compileGlsl(source: string, stage: GlslangStage, flags: readonly string[] = []): Uint32Array {
  const directory = mkdtempSync(join(tmpdir(), "glslang-"));
  try {
    const output = join(directory, "out.spv");
    const args = ["-V", ...flags, "--stdin", "-S", stage, "-o", output];
    const { status, stdout, stderr } = spawnSync(oraclePath("bin/glslang"), args, { input: source, encoding: "utf8" });
    if (status !== 0) throw new Error(`glslang: ${stdout}${stderr}`.trim());
    return new Uint32Array(new Uint8Array(readFileSync(output)).buffer);
  } finally {
    rmSync(directory, { recursive: true });
  }
}

/** The entry point is `main`. */
export const compileHlsl = (source: string, stage: GlslangStage, flags: readonly string[] = []): Uint32Array =>
  compileGlsl(source, stage, ["-D", "-e", "main", ...flags]);

/** Whether glslang finds each shader valid as OpenGL's GLSL. One process checks them all, since it is slow to start. */
export function glslangAccepts(
  shaders: readonly { readonly source: string; readonly stage: GlslangStage }[],
): boolean[] {
  const directory = mkdtempSync(join(tmpdir(), "glslang-"));
  try {
    const names = shaders.map(({ stage }, i) => `shader${i}.${stage}`);
    for (const [i, { source }] of shaders.entries()) writeFileSync(join(directory, names[i]), source);
    const { stdout, error } = spawnSync(oraclePath("bin/glslang"), names, { cwd: directory, encoding: "utf8" });
    if (error) throw error;
    const logs = stdout.split(/^(?=shader\d+\.\w+$)/m);
    return names.map((name) => !logs.some((log) => log.startsWith(name) && log.includes("ERROR")));
  } finally {
    rmSync(directory, { recursive: true });
  }
}
