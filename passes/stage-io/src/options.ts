/** What the passes over inputs and outputs take. */
export interface StageIoOptions {
  /** Negate the y of each vertex's position, which points down in Vulkan and up in WebGPU. */
  readonly flipY?: boolean;
  /** Read the base vertex and the base instance as 0, which is right for draws that start there. */
  readonly zeroDrawBases?: boolean;
}
