import { readFile } from "node:fs/promises";
import { requireOptions } from "@nanoshade/compiler";
import { CompileError, type Diagnostic, formatDiagnostics } from "@nanoshade/pipeline";
import type { Plugin, Rolldown } from "vite";
import { type PluginOptions, shaderModule } from "./shader-module.ts";

export type { PluginOptions };

/** An import with a query, such as `?raw` or `?url`, is left to Vite. */
const SHADER = /^[^\0?]+\.(?:wgsl|spv)$/;

/** The overlay opens the file at `loc`, whose columns count from 0, and shows `frame` in place of a stack. */
function logOf(diagnostics: readonly Diagnostic[], file: string, source: string | undefined): Rolldown.RollupLog {
  const { message, line, column } = diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0];
  const loc = line > 0 ? { file, line, column: column - 1 } : undefined;
  return { id: file, message, loc, frame: formatDiagnostics(diagnostics, { file, source }), stack: "" };
}

async function readShader(file: string, context: Rolldown.TransformPluginContext): Promise<string | Uint8Array> {
  const bytes = await readFile(file);
  try {
    return file.endsWith(".spv") ? bytes : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const message = `${file} is not UTF-8 text: if it is UTF-16 or another encoding, save it as UTF-8`;
    return context.error({ message, stack: "" });
  }
}

/**
 * A Vite plugin. Importing a `.wgsl` or `.spv` file gives checked WGSL, and its `reflection`.
 * An invalid shader fails the build, or shows in the dev server's overlay.
 */
export default function nanoshade(options: PluginOptions = {}): { readonly name: string } {
  requireOptions(options, "the nanoshade plugin");
  let isBuild = false;
  let minify = options.minify;
  const plugin: Plugin = {
    name: "nanoshade",
    enforce: "pre",
    configResolved({ command, build }) {
      isBuild = command === "build";
      minify = options.minify ?? (isBuild && build.minify !== false);
    },
    // The bundler can read only UTF-8. The dev server is left to open the file, since it decides what may be served.
    load: (id) => (isBuild && SHADER.test(id) ? "" : undefined),
    async transform(_text, id) {
      if (!SHADER.test(id)) return undefined;
      if (isBuild) this.addWatchFile(id);
      const shader = await readShader(id, this);
      const source = typeof shader === "string" ? shader : undefined;
      try {
        const { code, diagnostics } = shaderModule(shader, { ...options, minify });
        if (diagnostics.length > 0) this.warn(logOf(diagnostics, id, source));
        return { code, map: { mappings: "" }, moduleType: "js" };
      } catch (error) {
        if (error instanceof CompileError) this.error(logOf(error.diagnostics, id, source));
        throw error;
      }
    },
  };
  return plugin;
}
