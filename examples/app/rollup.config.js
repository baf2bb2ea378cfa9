import { nodeResolve } from "@rollup/plugin-node-resolve";
import nanoshade from "nanoshade/rollup";
import typescript from "rollup-plugin-esbuild";
import { writePage } from "./page.js";

writePage("dist/rollup");

export default {
  input: "src/main.ts",
  output: { dir: "dist/rollup" },
  plugins: [nodeResolve(), nanoshade({ minify: true }), typescript({ minify: true, target: "es2023" })],
};
