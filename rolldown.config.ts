import { defineConfig } from "rolldown";
import manifest from "./package.json" with { type: "json" };

/** The package's subpaths, each with the file that lists its names. */
export const entries = Object.fromEntries(
  ["index", "passes", "ir", "spirv", "testing", "vite"].map((name) => [name, `packages/api/src/${name}.ts`]),
);

export default defineConfig({
  input: { ...entries, cli: "packages/cli/src/main.ts" },
  external: [/^node:/, /^tsx\//, ...Object.keys(manifest.dependencies)],
  platform: "neutral",
  tsconfig: "tsconfig.json",
  optimization: { inlineConst: { mode: "all", pass: 2 } },
  output: { dir: "dist", cleanDir: true, chunkFileNames: "chunks/[name]-[hash].js" },
});
