/** What a host must know to use ported GLSL, under the names that WebGL would use. */
import type { BindingSlot, Stage } from "@nanoshade/ir";

/** An attribute, a varying, or an output of a fragment shader. */
export interface GlslVariable {
  readonly name: string;
  /** As GLSL spells it, such as `vec3`. A matrix takes a location for each column, and an array one for each element. */
  readonly type: string;
  readonly location: number;
}

/** A scalar, a vector or a matrix in a buffer, or an array of them. Places and sizes are in bytes. */
export interface GlslUniform {
  /** As `getActiveUniform` gives it, such as `lights[2].color`, or `weights[0]` for an array. */
  readonly name: string;
  /** As GLSL spells it. For an array, it is the type of an element. A boolean takes 32 bits. */
  readonly type: string;
  readonly offset: number;
  /** The number of elements, or 1 if it is no array. */
  readonly count: number;
  /** It is 0 for what is no array. */
  readonly arrayStride: number;
  /** Between the columns, or the rows if it is row-major. It is 0 for what is no matrix. */
  readonly matrixStride: number;
  readonly isRowMajor: boolean;
}

/** The buffer of a block, or the one that holds the loose uniforms. */
export interface GlslBuffer extends BindingSlot {
  /** The name of the block, such as `Camera` or `Lights[1]`. It is empty for the loose uniforms. */
  readonly name: string;
  /** As in a `GPUBufferBindingLayout`. */
  readonly type: "uniform" | "storage" | "read-only-storage";
  /** In bytes. An array of unknown length counts as one element. */
  readonly size: number;
  readonly stages: Stage[];
  /** It is empty for a storage buffer, and for one of more than 65,536 bytes. */
  readonly uniforms: GlslUniform[];
  /** The loose uniforms that are declared and never used. They have no place. */
  readonly unused: string[];
}

/** A sampler or an image. */
export interface GlslSampler {
  /** Such as `map` or `lights[1].shadow`. */
  readonly name: string;
  /** As GLSL spells it, such as `sampler2DShadow`. */
  readonly type: string;
  /** Each is there only if the shader uses it. `texelFetch` needs no sampler. */
  readonly texture: BindingSlot | undefined;
  readonly sampler: BindingSlot | undefined;
  readonly stages: Stage[];
}

/** The interface of a GLSL program. What it never uses is left out, as in WebGL. */
export interface GlslProgram {
  readonly attributes: GlslVariable[];
  readonly varyings: GlslVariable[];
  readonly outputs: GlslVariable[];
  /** The buffer of the loose uniforms, if any is used. */
  readonly uniformBuffer: GlslBuffer | undefined;
  readonly blocks: GlslBuffer[];
  readonly samplers: GlslSampler[];
  /** Which row of the picture comes first in the target. Viewports and scissors count from that row. */
  readonly firstRow: "bottom" | "top";
  /** The pipeline's `frontFace` that stands for the source's counter-clockwise one. */
  readonly frontFace: "cw" | "ccw";
  /** The loose uniform that must be given the target's height in pixels, if there is one. */
  readonly heightUniform: string | undefined;
  /** The flat varyings that WebGL takes from the last vertex of a primitive, and WebGPU from the first. */
  readonly flatVaryings: string[];
}

/** What `compile` adds to its result for GLSL input. */
export interface GlslInputResult {
  readonly program: GlslProgram;
}
