import type * as Spirv from "@nanoshade/spirv";
import type * as Library from "nanoshade";
import {
  type Compiler,
  type CompilerName,
  type Edition,
  importEntry,
  loadCompiler,
  type SpirvOptions,
} from "../support/compilers.ts";
import { Dawn } from "../support/dawn.ts";
import { openSpirvTools, type SpirvTools } from "../support/spirv-tools.ts";
import { openVulkan, type Vulkan } from "../support/vulkan.ts";

export interface Settings {
  readonly compiler: CompilerName;
  readonly edition: Edition;
  readonly spirvOptions: SpirvOptions;
}

/** What routes work with. Each tool is opened on first use, so a suite needs only the ones that it calls. */
export interface Tools {
  readonly spirvOptions: SpirvOptions;
  compiler(): Promise<Compiler>;
  /** `nanoshade`, whichever compiler is being measured. */
  library(): Promise<typeof Library>;
  /** `nanoshade/spirv` */
  spirv(): Promise<typeof Spirv>;
  spirvTools(): SpirvTools;
  dawnValidator(): Promise<Dawn>;
  dawnOnLavapipe(): Promise<Dawn>;
  vulkan(): Vulkan;
}

function once<Value>(open: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= open());
}

export function createTools({ compiler, edition, spirvOptions }: Settings): Tools {
  return {
    spirvOptions,
    compiler: once(() => loadCompiler(compiler, edition)),
    library: once(() => importEntry<typeof Library>("index", edition)),
    spirv: once(() => importEntry<typeof Spirv>("spirv", edition)),
    spirvTools: once(openSpirvTools),
    dawnValidator: once(() => Dawn.open("null")),
    dawnOnLavapipe: once(() => Dawn.open("lavapipe")),
    vulkan: once(openVulkan),
  };
}
