import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from "node:path";
import { optionIs, requireOptionsIn, type SourceFile } from "@nanoshade/pipeline";
import type { WeslOptions } from "@nanoshade/wgsl";
import { decodeText, reasonFor } from "./reading.ts";
import { ancestorsOf, type Package, Packages } from "./wesl-packages.ts";

/** What `ShaderFiles` takes. */
export interface ShaderFilesOptions {
  /** Where `#include` looks after the folder of the file that has it, and before `node_modules`. */
  readonly folders?: readonly string[];
  /**
   * Is asked first which file a path means, such as a bundler's alias. It is given what `#include` has, and for a module
   * of another package, a path such as `lygia/math/consts.wesl`. With `undefined`, the usual search goes on.
   */
  readonly resolve?: (path: string, from: string) => string | undefined;
  /** Is asked first for the text of a file. With `undefined`, the file is read from the disk. */
  readonly read?: (file: string) => string | undefined;
}

const isFunction = optionIs.where("a function", (value) => typeof value === "function");

const EXTENSIONS = [".wesl", ".wgsl"];

/** A module that is a package's top has no file of its own name. */
const filesOfModule = (folder: string, path: readonly string[]): string[] =>
  (path.length > 0 ? [path.join("/")] : ["package", "lib"]).flatMap((stem) =>
    EXTENSIONS.map((extension) => `${folder}/${stem}${extension}`),
  );

/** A device or a pipe might never end, so it does not count. */
function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
    throw error;
  }
}

/** Finds and reads the files of `#include` and `import`, and remembers which they were. Each is read once. */
export class ShaderFiles {
  private readonly options: ShaderFilesOptions;
  private readonly texts = new Map<string, string>();
  /** The first name that each file was found by, under its real path. Two names would make it count twice. */
  private readonly names = new Map<string, string>();
  private readonly binaries = new Set<string>();
  private readonly absent = new Set<string>();
  private readonly packages = new Packages((path) => this.first([path])?.text);
  private readonly owners = new Map<string, Package>();

  constructor(options: ShaderFilesOptions = {}) {
    requireOptionsIn(options, { folders: optionIs.names, resolve: isFunction, read: isFunction }, "ShaderFiles");
    this.options = options;
  }

  /** The files that have been read, even if compiling failed. As the `source` of `formatDiagnostics`, they give excerpts. */
  get all(): SourceFile[] {
    return [...this.texts].map(([file, text]) => ({ file, text }));
  }

  /** The paths of all the files that have been read, as text or as bytes. */
  get paths(): string[] {
    return [...this.texts.keys(), ...this.binaries];
  }

  /** The paths that were looked at and held no file. A file that appears at one may change the result. */
  get missing(): string[] {
    return [...this.absent];
  }

  /** Makes a file known whose text the caller has, and gives it as a source. Without `text`, it is read. */
  open(file: string, text?: string): SourceFile[] {
    const given = text ?? this.first([file])?.text;
    if (given === undefined) throw new Error(`cannot read ${file}: there is no such file`);
    this.texts.set(file, given);
    if (isFile(file)) this.names.set(realpathSync(file), file);
    return [{ file, text: given }];
  }

  /** Reads a file that is no text, such as SPIR-V. */
  openBinary(file: string): Uint8Array {
    const exists = isFile(file);
    (exists ? this.binaries : this.absent).add(file);
    if (!exists) throw new Error(`cannot read ${file}: there is no such file`);
    return readFileSync(file);
  }

  /** For the option `include`. */
  readonly include = (path: string, from: string): SourceFile | undefined => {
    const near = [dirname(from), ...(this.options.folders ?? [])].map((folder) => join(folder, path));
    const found = this.resolved([path], from) ?? this.first(isAbsolute(path) ? [path] : near);
    if (found || isAbsolute(path) || path.startsWith(".")) return found;
    return this.first(ancestorsOf(from).map((folder) => join(folder, "node_modules", path)));
  };

  /** The options with which `wesl` reads a root module. Throws if its `wesl.toml` is malformed. */
  optionsFor(root: string): Required<Pick<WeslOptions, "include" | "modules" | "modulePath">> {
    const own = this.packages.around(root);
    const { dir, name } = parse(relative(own.root, resolve(root)));
    const modules = (path: string, from: string): SourceFile | undefined => {
      const [first, ...rest] = path.split("::");
      const resolved = first === "package" ? undefined : this.resolved(filesOfModule(first, rest), from);
      if (resolved) return resolved;
      const owner = first === "package" ? own : this.packages.named(first, this.owners.get(from) ?? own, from);
      if (!owner)
        throw new Error(
          `there is no package '${first}' in node_modules. For a file of your own, start with 'package::' or 'super::'`,
        );
      const shown = (file: string): string => (isAbsolute(root) ? join(file) : relative("", file));
      const found = this.first(filesOfModule(owner.root, rest).map(shown));
      if (found && owner !== own) this.owners.set(found.file, { ...owner, name: first });
      return found;
    };
    return {
      include: this.include,
      modules,
      modulePath: ["package", ...dir.split(sep), name].filter(Boolean).join("::"),
    };
  }

  private resolved(paths: readonly string[], from: string): SourceFile | undefined {
    return this.first(paths.flatMap((path) => this.options.resolve?.(path, from) ?? []));
  }

  private first(paths: readonly string[]): SourceFile | undefined {
    for (const path of paths) {
      const found = this.fileAt(path);
      if (found) {
        this.texts.set(found.file, found.text);
        return found;
      }
      this.absent.add(path);
    }
    return undefined;
  }

  private fileAt(path: string): SourceFile | undefined {
    const given = this.texts.get(path) ?? this.options.read?.(path);
    if (given !== undefined) return { file: path, text: given };
    try {
      if (!isFile(path)) return undefined;
      const real = realpathSync(path);
      const file = this.names.get(real) ?? path;
      this.names.set(real, file);
      return { file, text: this.texts.get(file) ?? decodeText(readFileSync(file), file) };
    } catch (error) {
      throw new Error(reasonFor(error));
    }
  }
}
