/** Readers for the corpus, whose README describes each format. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import type { Dispatch, Expectation } from "./compute.ts";
import { SetupError } from "./oracles.ts";

export interface Program<Source> {
  readonly id: string;
  readonly source: Source;
}

export type Verdict = "accept" | "reject";
export type Constants = Readonly<Record<string, number>>;

export interface ValidationCase extends Program<string> {
  readonly expect: Verdict;
  readonly warning?: true;
  readonly pipeline?: { readonly entryPoint: string; readonly constants: Constants; readonly expect: Verdict };
}

export interface ExecutionCase extends Program<string>, Dispatch {
  readonly constants: Constants;
  readonly expect: readonly Expectation[];
}

export interface GlslProgramCase {
  readonly id: string;
  readonly vertex: string;
  readonly fragment: string;
  readonly portable?: false;
}

/** The fields that a JSON line holds in base64. */
const BYTE_FIELDS = new Set(["binary", "data", "bytes"]);

const reviveBytes = (key: string, value: unknown): unknown =>
  BYTE_FIELDS.has(key) && typeof value === "string" ? new Uint8Array(Buffer.from(value, "base64")) : value;

/** A trap's second line gives the words of its one buffer, before and after. */
export function parseTrap({ id, source }: Program<string>): ExecutionCase {
  const match = /input: (\[.*?\]) output: (\[.*?\])/.exec(source.split("\n")[1] ?? "");
  if (!match) throw new SetupError(`The second line of the trap ${id} lacks "input: […] output: […]".`);
  const [data, bytes] = match.slice(1).map((words) => new Uint8Array(Uint32Array.from(JSON.parse(words)).buffer));
  return {
    id,
    source,
    entryPoint: "main",
    constants: {},
    workgroups: [1, 1, 1],
    buffers: [{ group: 0, binding: 0, usage: "storage", data }],
    expect: [{ group: 0, binding: 0, offset: 0, bytes }],
  };
}

export interface GlslConformanceCase {
  readonly id: string;
  readonly vertex: string;
  readonly fragment: string;
  readonly expect: Verdict | "white";
  readonly fails?: "vertex" | "fragment" | "link";
}

export class Corpus {
  readonly directory: string;

  /** A relative path is taken from where the user ran pnpm, which itself moves to the repository's root. */
  constructor(directory: string) {
    this.directory = resolve(process.env.INIT_CWD ?? ".", directory);
  }

  realWgsl(): Program<string>[] {
    return this.textFiles("real/wgsl", ".wgsl");
  }

  /** Ids start with `portable/`, `doubtful/` or `unportable/`. */
  realSpirv(): Program<Uint8Array>[] {
    return this.files("real/spirv", ".spv");
  }

  wgslPrograms(): Program<string>[] {
    return this.jsonLines("wgsl-programs");
  }

  spirvPrograms(): Program<Uint8Array>[] {
    const lines = this.jsonLines<{ id: string; binary: Uint8Array }>("spirv-programs", reviveBytes);
    return lines.map(({ id, binary }) => ({ id, source: binary }));
  }

  glslVulkan(): (Program<string> & { readonly stage: "vertex" | "fragment" | "compute" })[] {
    return this.jsonLines("glsl-vulkan");
  }

  glslPrograms(): GlslProgramCase[] {
    return this.jsonLines("glsl-programs");
  }

  wgslValidation(): ValidationCase[] {
    return this.jsonLines("wgsl-validation");
  }

  glslConformance(): GlslConformanceCase[] {
    return this.jsonLines("glsl-conformance");
  }

  wgslExecution(): ExecutionCase[] {
    return this.jsonLines("wgsl-execution", reviveBytes);
  }

  traps(extension: ".wgsl" | ".spvasm"): ExecutionCase[] {
    return this.textFiles("traps", extension).map(parseTrap);
  }

  /** The generators of large shaders, which lie beside the corpus's folder. */
  shapes(): Promise<Readonly<Record<string, (size: number) => string>>> {
    return import(pathToFileURL(this.path("../tools/shapes.mjs")).href);
  }

  private path(name: string): string {
    const path = join(this.directory, name);
    if (!existsSync(path)) throw new SetupError(`${path} is missing. Is ${this.directory} the corpus's folder?`);
    return path;
  }

  private files(folder: string, extension: string): Program<Buffer>[] {
    const root = this.path(folder);
    return readdirSync(root, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(extension))
      .sort()
      .map((name) => ({ id: name.replaceAll(sep, "/"), source: readFileSync(join(root, name)) }));
  }

  private textFiles(folder: string, extension: string): Program<string>[] {
    return this.files(folder, extension).map(({ id, source }) => ({ id, source: source.toString() }));
  }

  private jsonLines<Line>(name: string, reviver?: typeof reviveBytes): Line[] {
    const text = gunzipSync(readFileSync(this.path(`${name}.jsonl.gz`))).toString();
    return text
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line, reviver));
  }
}
