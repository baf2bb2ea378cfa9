import { compile, reflect, type ToWgsl } from "@nanoshade/compiler";
import type { Diagnostic } from "@nanoshade/pipeline";

/** What `compile` is given for each shader. `minify` is on in a build that Vite minifies, unless it is given. */
export type PluginOptions = Omit<ToWgsl, "to" | "entryPoint" | "entryPoints" | "onlyStage" | "constants">;

export interface ShaderModule {
  readonly code: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** A string that stays text wherever the bundle ends up, even inline in a page. */
const quoted = (text: string): string => JSON.stringify(text).replaceAll("<", "\\x3c");

/** In an object literal, a key named `__proto__` would not be a key. */
const parsed = (data: unknown): string => `/* @__PURE__ */ JSON.parse(${quoted(JSON.stringify(data))})`;

/** The JavaScript that stands for a shader. Throws `CompileError`. */
export function shaderModule(shader: string | Uint8Array, options: PluginOptions): ShaderModule {
  const { optimize, minify } = options;
  const plain = compile(shader, { ...options, to: "wgsl", optimize: false, minify: false });
  // The author's own text is kept if it can be, so that the browser's messages have the author's line numbers.
  const readable = typeof shader === "string" ? shader : plain.output;
  const shipped = optimize || minify ? compile(shader, { ...options, to: "wgsl" }).output : readable;
  const lines = [`export default ${quoted(shipped)};`, `export const reflection = ${parsed(reflect(readable))};`];
  if (typeof shader !== "string") lines.push(`export const bindings = ${parsed(plain.bindings)};`);
  return { code: lines.join("\n"), diagnostics: plain.diagnostics };
}
