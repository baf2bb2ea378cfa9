import { type BindingSlot, type RelaxedGuarantee, relaxedGuarantees, type Stage } from "@nanoshade/ir";
import type { Ledger, RunResult } from "@nanoshade/pipeline";
import type { CompileResult } from "@nanoshade/routes";

/** A texture or a sampler of the source, by its name and its binding there. */
export interface GlslSourceResource extends BindingSlot {
  readonly name: string;
}

/** A uniform block of GLSL ES, and the buffer of the source that it stands for. */
export interface GlslUniformBlock {
  /** What `getUniformBlockIndex` takes. */
  readonly name: string;
  /** Immediate data and push constants have no group and no binding. */
  readonly group: number | undefined;
  readonly binding: number | undefined;
  /** Bind at least this many bytes. It is the size of the source's type, rounded up to 16. */
  readonly size: number;
}

/** A sampler of GLSL ES, and the texture and the sampler of the source that make it. */
export interface GlslCombinedSampler {
  /** What `getUniformLocation` takes. */
  readonly name: string;
  /** Its type in GLSL, such as `sampler2DShadow`. */
  readonly type: string;
  readonly texture: GlslSourceResource;
  /** Without one, the texture is only measured or read by texel. Bind a sampler with `NEAREST` filters to its unit. */
  readonly sampler: GlslSourceResource | undefined;
}

/** What a host must know to use the output. The lists are empty for Vulkan, where bindings stay as they are. */
export interface GlslHostContract {
  readonly stage: Stage;
  readonly uniformBlocks: readonly GlslUniformBlock[];
  readonly samplers: readonly GlslCombinedSampler[];
  /** The vertex stage negates y, so swap clockwise and counter-clockwise in `frontFace`. */
  readonly reversesWinding: boolean;
  /** A flat value must come from the first vertex of its triangle. WebGL takes the last, unless it is told otherwise. */
  readonly needsFirstVertex: boolean;
}

/** What `compile` gives for `to: glsl`. */
export interface GlslOutput extends CompileResult<string>, GlslHostContract {
  /** The guarantees that `relax` gave up. */
  readonly relaxed: RelaxedGuarantee[];
}

export const hostContracts: Ledger<GlslHostContract> = { name: "contracts with the host" };

export function glslOutput({ output, diagnostics, recorded }: RunResult<string>): GlslOutput {
  return { output, diagnostics, ...recorded(hostContracts)[0], relaxed: recorded(relaxedGuarantees) };
}
