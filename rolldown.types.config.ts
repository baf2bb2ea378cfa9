import { fileURLToPath } from "node:url";
import { defineConfig } from "rolldown";
import { dts } from "rolldown-plugin-dts";
import code, { entries } from "./rolldown.config.ts";

const tsc = fileURLToPath(new URL("node_modules/.bin/tsc", import.meta.url));

/** Adds type declarations beside the bundled code. */
export default defineConfig({
  ...code,
  input: entries,
  // The plugin names their types only in what it does not publish.
  external: [...(code.external as (string | RegExp)[]), "vite", "esbuild", "webpack"],
  plugins: [dts({ emitDtsOnly: true, tsconfig: "tsconfig.types.json", tsgo: { path: tsc } })],
  output: { ...code.output, cleanDir: false, codeSplitting: true, minify: false },
});
