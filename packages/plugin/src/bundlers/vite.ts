import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { createVitePlugin } from "unplugin";
import type { Plugin, UserConfig } from "vite";
import { type PluginOptions, requirePluginOptions } from "../options.ts";
import { isOnDisk } from "../transform.ts";
import { esbuildPlugin } from "./esbuild.ts";
import { type Host, hooksFor, type Plugins, rollupHooks } from "./rollup.ts";

/** Vite keeps what it has pre-bundled for as long as the names of these plugins stay the same. */
function preBundling(options: PluginOptions, root: string, hasRolldown: boolean): UserConfig["optimizeDeps"] {
  const spelt = JSON.stringify(options, (_, value) =>
    value instanceof Set ? [...value] : value instanceof RegExp || typeof value === "function" ? String(value) : value,
  );
  const name = `nanoshade:${createHash("sha256").update(spelt).digest("hex").slice(0, 12)}`;
  const rooted = { ...options, includeDirs: options.includeDirs?.map((folder) => resolve(root, folder)) };
  if (!hasRolldown) return { esbuildOptions: { plugins: [{ ...esbuildPlugin(rooted), name }] } };
  const [compiler] = rollupHooks(options, { root, minifies: false, isServer: false });
  return { rolldownOptions: { plugins: [{ ...compiler, name }] } };
}

/**
 * The plugin for Vite, with its Workers and its pre-bundled dependencies. Importing a shader gives checked WGSL.
 * An invalid one fails the build, or shows in the dev server's overlay.
 */
export function vitePlugin(options: PluginOptions = {}): Plugins {
  requirePluginOptions(options);
  /** Vite learns what a module depends on only if it compiles, so the files of each shader are kept here too. */
  const filesOf = new Map<string, ReadonlySet<string>>();
  const host = {
    root: process.cwd(),
    minifies: false as boolean,
    isServer: false as boolean,
    watch(id, files, context) {
      const others = files.filter((file) => file !== resolve(id));
      filesOf.set(id, new Set(others));
      for (const file of others.filter(isOnDisk)) context.addWatchFile(file);
    },
  } satisfies Host;
  const [compiler, guard] = rollupHooks(options, host);
  const main: Plugin = {
    ...compiler,
    config({ root = "" }) {
      return {
        // Each Worker is a build of its own, which sees none of the project's plugins.
        worker: { plugins: () => rollupHooks(options, host) },
        optimizeDeps: preBundling(options, resolve(root), Boolean(this?.meta?.rolldownVersion)),
      };
    },
    configResolved({ root, command, build }) {
      Object.assign(host, {
        root,
        isServer: command === "serve",
        minifies: command === "build" && build.minify !== false,
      });
    },
    hotUpdate({ file, modules }) {
      const { moduleGraph, hot } = this.environment;
      const users = [...filesOf].flatMap(
        ([id, files]) => (files.has(resolve(file)) && moduleGraph.getModuleById(id)) || [],
      );
      // A shader that has never compiled stopped its page from starting, so nothing is there to take an update.
      if (users.some(({ isSelfAccepting }) => isSelfAccepting === undefined)) hot.send({ type: "full-reload" });
      return users.length > 0 ? [...new Set([...modules, ...users])] : undefined;
    },
  };
  return createVitePlugin(() => hooksFor("vite", [main, guard]))() as Plugins;
}
