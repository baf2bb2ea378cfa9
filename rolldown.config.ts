import { defineConfig } from "rolldown";
import manifest from "./package.json" with { type: "json" };
import { HELPERS, youngLiterals } from "./scripts/young-literals.ts";

/** The package's subpaths, each with the file that lists its names. */
export const entries = Object.fromEntries(
  [
    "index",
    "passes",
    "ir",
    "transform",
    "rules",
    "extend",
    "wgsl",
    "wesl",
    "sourcemap",
    "spirv",
    "glsl",
    "text",
    "testing",
    "node",
    "host",
    "vite",
    "rollup",
    "esbuild",
    "webpack",
  ].map((name) => [name, `packages/api/src/${name}.ts`]),
);

/**
 * A user's bundler cannot tell that defining a pass has no side effect, but it does drop a whole file that is not
 * used. So each idea has a file of its own, and so has each part of a language, and each module that composes passes.
 */
function chunkFor(id: string): string | null {
  if (id.startsWith(HELPERS)) return "literals";
  const [, folder, name, part] = /(packages|passes)\/([\w-]+)\/src\/([\w-]+)/.exec(id.replaceAll("\\", "/")) ?? [];
  if (name === "text" && part === "preprocessor") return part;
  // Any front end may leave labels, though only some give a Graph.
  if (name === "structurize" && /^(eliminate-labels|exits|nesting|statements)$/.test(part)) return "labels";
  if (/^(wgsl|spirv|glsl|routes|compiler|overrides)$/.test(name)) return `${name}-${part}`;
  return folder === "passes" || name === "text" ? name : null;
}

/** The code that makes objects by the thousand. Rewriting the rest would only add to users' bundles. */
const PER_COMPILATION =
  /\bpasses.[\w-]+.src.|\bpackages.(ir.src.(?!verify|facts|builtins.(?!overload|textures))|transform.src|text.src|spirv-format.src.writer)/;

export default defineConfig({
  input: { ...entries, cli: "packages/cli/src/main.ts" },
  external: [/^node:/, /^tsx\//, ...Object.keys(manifest.dependencies)],
  platform: "neutral",
  tsconfig: "tsconfig.json",
  plugins: [youngLiterals(PER_COMPILATION)],
  preserveEntrySignatures: "allow-extension",
  optimization: { inlineConst: { mode: "all", pass: 2 } },
  output: {
    dir: "dist",
    cleanDir: true,
    // Less to parse at start-up. Names stay, for stack traces and profiles.
    minify: { compress: true, mangle: false },
    chunkFileNames: "chunks/[name]-[hash].js",
    codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkFor, debugName: "passes" }] },
  },
});
