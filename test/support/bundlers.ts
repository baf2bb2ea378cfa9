import { readFileSync } from "node:fs";
import * as esbuild from "esbuild";
import forEsbuild from "nanoshade/esbuild";
import forRollup from "nanoshade/rollup";
import type { PluginOptions } from "nanoshade/vite";
import forVite from "nanoshade/vite";
import forWebpack from "nanoshade/webpack";
import { rollup } from "rollup";
import { build, createLogger } from "vite";
import webpack from "webpack";

export interface Setup {
  readonly options?: PluginOptions;
  /** Whether the bundler itself minifies. */
  readonly minify?: boolean;
  /** The bundler's own plugins, to list before and after ours. */
  readonly before?: never[];
  readonly after?: never[];
  /** More of the bundler's own configuration. */
  readonly config?: object;
}

export interface Bundled {
  readonly text: string;
  readonly warnings: string[];
  /** Only Rollup and webpack tell. */
  readonly watched?: string[];
}

type Bundler = (path: (name?: string) => string, setup: Setup) => Promise<Bundled>;

/** Each bundles `main.js` as one ES module. It throws if the build fails, with all that the bundler would show. */
export const BUNDLERS: Record<string, Bundler> = {
  async vite(path, { options, minify = false, before = [], after = [], config }) {
    const warnings: string[] = [];
    await build({
      root: path(),
      configFile: false,
      logLevel: "warn",
      customLogger: { ...createLogger("silent"), warn: (message) => warnings.push(message) },
      plugins: [...before, forVite(options), ...after],
      build: { minify, lib: { entry: "main.js", formats: ["es"], fileName: () => "out.js" } },
      ...config,
    });
    return { text: readFileSync(path("dist/out.js"), "utf8"), warnings };
  },

  async rollup(path, { options, minify, before = [], after = [] }) {
    const warnings: string[] = [];
    const bundle = await rollup({
      input: path("main.js"),
      plugins: [...before, forRollup({ minify, ...options }), ...after],
      onwarn: ({ message }) => void warnings.push(message),
    }).catch(({ message, frame }) => Promise.reject(new Error(`${message}\n${frame}`)));
    return { text: (await bundle.generate({})).output[0].code, warnings, watched: bundle.watchFiles };
  },

  async esbuild(path, { options, minify, before = [], after = [], config }) {
    const { outputFiles, warnings } = await esbuild
      .build({
        absWorkingDir: path(),
        entryPoints: ["main.js"],
        bundle: true,
        format: "esm",
        write: false,
        logLevel: "silent",
        minify,
        plugins: [...before, forEsbuild(options), ...after],
        ...config,
      })
      .catch(({ errors }) => Promise.reject(new Error(esbuild.formatMessagesSync(errors, { kind: "error" }).join(""))));
    return { text: outputFiles?.[0].text ?? "", warnings: warnings.map(({ text }) => text) };
  },

  async webpack(path, { options, minify = false, before = [], after = [], config }) {
    const settings: webpack.Configuration = {
      context: path(),
      mode: "production",
      entry: "./main.js",
      optimization: { minimize: minify },
      output: { path: path("dist"), filename: "out.js", module: true, library: { type: "module" } },
      plugins: [...before, forWebpack(options), ...after],
      ...config,
    };
    const stats = await new Promise<webpack.Stats>((resolve, reject) =>
      webpack(settings, (error, result) => (result ? resolve(result) : reject(error))),
    );
    if (stats.hasErrors()) throw new Error(stats.toString("errors-only"));
    const { warnings, fileDependencies } = stats.compilation;
    const text = readFileSync(path("dist/out.js"), "utf8");
    return { text, warnings: warnings.map(({ message }) => message), watched: [...fileDependencies] };
  },
};
