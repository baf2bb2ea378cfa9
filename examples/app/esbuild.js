import { build } from "esbuild";
import nanoshade from "nanoshade/esbuild";
import { writePage } from "./page.js";

writePage("dist/esbuild");

await build({
  entryPoints: ["src/main.ts"],
  outdir: "dist/esbuild",
  bundle: true,
  format: "esm",
  minify: true,
  plugins: [nanoshade()],
});
