export const SPIRV_VERSIONS = ["1.3", "1.4", "1.5", "1.6"] as const;

/** How a SPIR-V module is written. */
export interface SpirvOptions {
  /** 1.3, which Vulkan 1.1 takes, unless given. */
  readonly spirvVersion?: (typeof SPIRV_VERSIONS)[number];
  /** Keep the author's names (`OpName`) and lines (`OpLine`). */
  readonly debug?: boolean;
  /** The file that `OpLine` names, for a source that is one text. */
  readonly file?: string;
}
