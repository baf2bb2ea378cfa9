import type * as Spirv from "@nanoshade/spirv-format";
import type * as Library from "nanoshade";
import type * as Glsl from "nanoshade/glsl";
import {
  type Compiler,
  type CompilerName,
  type Edition,
  importEntry,
  loadCompiler,
  type SpirvOptions,
} from "../support/compilers.ts";
import { Dawn } from "../support/dawn.ts";
import { type Glslang, openGlslang } from "../support/glslang-library.ts";
import { openSpirvTools, type SpirvTools } from "../support/spirv-tools.ts";
import { openVulkan, type Vulkan } from "../support/vulkan.ts";
import type { WebGl } from "../support/webgl/webgl.ts";

/** Options that every call to `compile` is given, unless its route says otherwise. `minify` does nothing to SPIR-V. */
export interface Improvements {
  readonly optimize: boolean;
  readonly minify: boolean;
  readonly relax: boolean;
}

export interface Settings {
  readonly compiler: CompilerName;
  readonly edition: Edition;
  readonly spirvOptions: SpirvOptions;
  readonly improvements: Improvements;
}

/** What routes work with. Each tool is opened on first use, so a suite needs only the ones that it calls. */
export interface Tools {
  readonly spirvOptions: SpirvOptions;
  compiler(): Promise<Compiler>;
  /** `nanoshade`, whichever compiler is being measured. */
  library(): Promise<typeof Library>;
  /** `nanoshade/spirv` */
  spirv(): Promise<typeof Spirv>;
  /** `nanoshade/glsl` */
  glsl(): Promise<typeof Glsl>;
  spirvTools(): SpirvTools;
  glslang(): Glslang;
  dawnValidator(): Promise<Dawn>;
  dawnWithDefaultLimits(): Promise<Dawn>;
  dawnOnLavapipe(): Promise<Dawn>;
  dawnOnSwiftShader(): Promise<Dawn>;
  webgl(): Promise<WebGl>;
  vulkan(): Vulkan;
}

function once<Value>(open: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= open());
}

/** The library, with the improvements built into `compile`, and into the pipeline that routes take a Graph from. */
function improved(library: typeof Library, improvements: Improvements): typeof Library {
  const compile = (shader: Library.Shader, options: Library.ToSpirv | Library.ToWgsl) =>
    library.compile(shader, { ...improvements, ...options });
  const wgslToSpirv = improvements.optimize ? library.wgslToSpirvOptimized : library.wgslToSpirv;
  return { ...library, compile: compile as typeof library.compile, wgslToSpirv };
}

export function createTools({ compiler, edition, spirvOptions, improvements }: Settings): Tools {
  const library = once(async () => improved(await importEntry<typeof Library>("index", edition), improvements));
  return {
    spirvOptions,
    compiler: compiler === "nanoshade" ? library : once(() => loadCompiler(compiler, edition)),
    library,
    spirv: once(() => importEntry<typeof Spirv>("spirv", edition)),
    glsl: once(() => importEntry<typeof Glsl>("glsl", edition)),
    spirvTools: once(openSpirvTools),
    glslang: once(openGlslang),
    dawnValidator: once(() => Dawn.open("null")),
    dawnWithDefaultLimits: once(() => Dawn.open("null", "default")),
    dawnOnLavapipe: once(() => Dawn.open("lavapipe")),
    dawnOnSwiftShader: once(() => Dawn.open("swiftshader")),
    webgl: once(async () => (await import("../support/webgl/webgl.ts")).WebGl.open()),
    vulkan: once(openVulkan),
  };
}
