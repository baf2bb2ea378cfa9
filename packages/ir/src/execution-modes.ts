import type { Span } from "@nanoshade/pipeline";

/** The execution modes that an entry point can have, each with what it is about. */
export const EXECUTION_MODES = {
  DenormPreserve: "floats",
  DenormFlushToZero: "floats",
  SignedZeroInfNanPreserve: "floats",
  RoundingModeRTE: "floats",
  RoundingModeRTZ: "floats",
  FPFastMathDefault: "floats",
  SubgroupUniformControlFlowKHR: "subgroups",
  MaximallyReconvergesKHR: "neighbours",
  QuadDerivativesKHR: "neighbours",
  RequireFullQuadsKHR: "neighbours",
  EarlyFragmentTests: "tests",
  PostDepthCoverage: "coverage",
  DepthGreater: "depth",
  DepthLess: "depth",
  DepthUnchanged: "depth",
} as const;

export type ExecutionModeName = keyof typeof EXECUTION_MODES;

/** Something that an entry point asks of the device that runs it, or promises to it. */
export interface EntryPointMode {
  readonly name: ExecutionModeName;
  /** For a mode about floats: the size in bits of those that it covers. */
  readonly width?: number;
  /** For `FPFastMathDefault`: the `FastMath` bits that it allows. */
  readonly fastMath?: number;
  readonly span: Span;
}

/**
 * Whether a mode makes results differ from those of IEEE 754's defaults, by which passes fold and interpreters compute.
 */
export const changesArithmetic = (name: string): boolean => name === "RoundingModeRTZ" || name === "DenormFlushToZero";
