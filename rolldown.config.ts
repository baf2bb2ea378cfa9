import { defineConfig } from "rolldown";
import manifest from "./package.json" with { type: "json" };

export default defineConfig({
  input: {
    index: "packages/api/src/index.ts",
    passes: "packages/api/src/passes.ts",
    ir: "packages/api/src/ir.ts",
    spirv: "packages/api/src/spirv.ts",
    testing: "packages/api/src/testing.ts",
    cli: "packages/cli/src/main.ts",
  },
  external: [/^node:/, ...Object.keys(manifest.dependencies)],
  platform: "neutral",
  tsconfig: "tsconfig.json",
  output: { dir: "dist", cleanDir: true, chunkFileNames: "chunks/[name]-[hash].js" },
});
