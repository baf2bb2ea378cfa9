import { resolve } from "node:path";
import nanoshade from "nanoshade/webpack";
import { writePage } from "./page.js";

writePage("dist/webpack");

export default {
  mode: "production",
  entry: "./src/main.ts",
  output: { path: resolve("dist/webpack") },
  module: { rules: [{ test: /\.ts$/, loader: "esbuild-loader", options: { target: "es2023" } }] },
  plugins: [nanoshade()],
};
