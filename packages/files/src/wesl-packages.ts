/** Where WESL's packages are, by `wesl.toml` and `node_modules`. */

import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { messageOf } from "@nanoshade/pipeline";
import { UsageError } from "./reading.ts";

export interface Package {
  /** What a shader calls it, unless it is the shader's own. */
  readonly name?: string;
  /** The folder of its `wesl.toml`, and that of its modules. */
  readonly folder: string;
  readonly root: string;
  readonly dependencies: Readonly<Record<string, { readonly package?: unknown; readonly path?: unknown } | undefined>>;
}

const MANIFEST = "wesl.toml";

/** The folders around a file, the nearest first. Links are followed, as pnpm's layout needs. */
export function ancestorsOf(file: string): string[] {
  return foldersAround(existsSync(file) ? realpathSync(file) : resolve(file));
}

function foldersAround(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAround(folder)];
}

function isWithin(folder: string, file: string): boolean {
  const path = relative(folder, file);
  return path.split(sep)[0] !== ".." && !isAbsolute(path);
}

/** A name in WESL has no `-` and no scope, so `my_lib` may be `my-lib`, and `acme__lib` may be `@acme/lib`. */
function npmNamesOf(name: string): string[] {
  const scoped = name.replace(/^(.+?)__/, "@$1/");
  return [...new Set([scoped, scoped.replaceAll("_", "-")])];
}

function parseManifest(text: string, file: string): Record<string, unknown> {
  // Few commands meet such a file, and the rest start sooner without the parser.
  const { parse }: typeof import("smol-toml") = createRequire(import.meta.url)("smol-toml");
  try {
    return parse(text);
  } catch (error) {
    throw new UsageError(`cannot read ${file}: ${messageOf(error).trim()}`);
  }
}

export class Packages {
  private readonly read: (file: string) => string | undefined;

  constructor(read: (file: string) => string | undefined) {
    this.read = read;
  }

  /** The package of a root module: that of the nearest `wesl.toml` or `package.json` if it holds the file, or else its folder. */
  around(file: string): Package {
    const path = resolve(file);
    const isTop = (folder: string): boolean =>
      this.read(join(folder, MANIFEST)) !== undefined || existsSync(join(folder, "package.json"));
    const found = this.at(foldersAround(path).find(isTop) ?? dirname(path));
    return isWithin(found.root, path) ? found : { ...found, root: dirname(path) };
  }

  /** The package that a name means in the file `from`, which belongs to `user`. */
  named(name: string, user: Package, from: string): Package | undefined {
    if (name === user.name) return user;
    const { package: npmName, path } = (Object.hasOwn(user.dependencies, name) && user.dependencies[name]) || {};
    const names = typeof npmName === "string" ? [npmName] : npmNamesOf(name);
    const candidates =
      typeof path === "string"
        ? [resolve(user.folder, path)]
        : ancestorsOf(from).flatMap((folder) => names.map((each) => join(folder, "node_modules", each)));
    const folder = candidates.find((each) => existsSync(each));
    if (folder === undefined) return names.includes(this.npmNameOf(user)) ? user : undefined;
    const found = this.at(folder);
    return existsSync(found.root) ? found : { ...found, root: folder };
  }

  /** A library may call itself by this, though it is not installed in its own folder. */
  private npmNameOf({ folder }: Package): string {
    return JSON.parse(this.read(join(folder, "package.json")) ?? "{}").name;
  }

  private at(folder: string): Package {
    const file = join(folder, MANIFEST);
    const text = this.read(file);
    const manifest = text === undefined ? {} : parseManifest(text, file);
    // Earlier editions have `root` outside any table.
    const root: unknown = Object(manifest.package).root ?? manifest.root ?? "shaders";
    if (typeof root !== "string") throw new UsageError(`cannot read ${file}: its 'root' must be the path of a folder`);
    return { folder, root: resolve(folder, root), dependencies: Object(manifest.dependencies) };
  }
}
